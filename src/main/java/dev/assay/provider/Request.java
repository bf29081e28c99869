package dev.assay.provider;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;

/** One call to a model, in no vendor's terms. Immutable. */
public final class Request {
  private final Mode mode;
  private final String system;
  private final List<Message> messages;
  private final String schemaName;
  private final String schema;
  private final int maxOutputTokens;
  private final Duration timeLeft;
  private final boolean wantsTokenProbabilities;

  private Request(
      Mode mode,
      String system,
      List<Message> messages,
      String schemaName,
      String schema,
      int maxOutputTokens,
      Duration timeLeft,
      boolean wantsTokenProbabilities) {
    this.mode = requireNonNull(mode, "mode");
    this.system = requireNonNull(system, "system");
    this.messages = List.copyOf(messages);
    this.schemaName = requireNonNull(schemaName, "schemaName");
    this.schema = requireNonNull(schema, "schema");
    this.maxOutputTokens = maxOutputTokens;
    this.timeLeft = requireNonNull(timeLeft, "timeLeft");
    this.wantsTokenProbabilities = wantsTokenProbabilities;
  }

  /**
   * A request made by hand, to test a provider. Until they are set, it asks for any object, in up
   * to 4,096 tokens and ten minutes.
   */
  public static Request of(Mode mode, String system, List<Message> messages) {
    return new Request(
        mode,
        system,
        messages,
        "result",
        "{\"type\":\"object\"}",
        4096,
        Duration.ofMinutes(10),
        false);
  }

  /** A copy with this {@link #schemaName()} and {@link #schema()}. */
  public Request withSchema(String name, String jsonSchema) {
    return new Request(
        mode,
        system,
        messages,
        name,
        jsonSchema,
        maxOutputTokens,
        timeLeft,
        wantsTokenProbabilities);
  }

  /** A copy with this {@link #maxOutputTokens()}. */
  public Request withMaxOutputTokens(int tokens) {
    return new Request(
        mode, system, messages, schemaName, schema, tokens, timeLeft, wantsTokenProbabilities);
  }

  /** A copy with this {@link #timeLeft()}. */
  public Request withTimeLeft(Duration time) {
    return new Request(
        mode, system, messages, schemaName, schema, maxOutputTokens, time, wantsTokenProbabilities);
  }

  /** A copy with this {@link #wantsTokenProbabilities()}. */
  public Request withWantsTokenProbabilities(boolean wants) {
    return new Request(
        mode, system, messages, schemaName, schema, maxOutputTokens, timeLeft, wants);
  }

  /** How to ask for JSON. It is one of the provider's own modes, unless the user pinned another. */
  public Mode mode() {
    return mode;
  }

  /** The system prompt. It is the same for every input, so it is worth caching. */
  public String system() {
    return system;
  }

  /**
   * A text and its answer for each example, the input, then a reply and its issues for each repair.
   * Send every one unchanged.
   */
  public List<Message> messages() {
    return messages;
  }

  /** A name for the schema or the tool: a letter, then up to 63 letters, digits or underscores. */
  public String schemaName() {
    return schemaName;
  }

  /**
   * The JSON Schema, already in the provider's dialect. In {@link Mode#JSON_MODE} and {@link
   * Mode#PROMPTED} the system prompt has it, and it need not be sent.
   */
  public String schema() {
    return schema;
  }

  /** The most tokens that the model may write, reasoning included. */
  public int maxOutputTokens() {
    return maxOutputTokens;
  }

  /** How long there was until the extraction's deadline when this request was handed over. */
  public Duration timeLeft() {
    return timeLeft;
  }

  /**
   * Whether {@link Reply#tokenProbabilities()} would be used, as they are under {@code
   * withConfidence()}. A provider that has none ignores this.
   */
  public boolean wantsTokenProbabilities() {
    return wantsTokenProbabilities;
  }

  /** Leaves out the prompt and the messages, which may be personal data. */
  @Override
  public String toString() {
    return "Request[" + mode + ", " + schemaName + ", " + messages.size() + " messages]";
  }
}
