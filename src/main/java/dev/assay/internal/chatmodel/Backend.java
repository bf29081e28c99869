package dev.assay.internal.chatmodel;

import static dev.assay.provider.Mode.PROMPTED;
import static dev.assay.provider.Mode.STRICT_SCHEMA;
import static dev.assay.provider.Mode.TOOL_CALL;

import dev.assay.internal.wire.StopWords;
import dev.assay.internal.wire.vendors.Vendor;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.StopReason;
import java.io.EOFException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The kind of server behind a framework's chat model. */
public enum Backend {
  OPENAI("openai-chat"),
  AZURE("azure"),
  ANTHROPIC("anthropic"),
  GEMINI("gemini"),
  MISTRAL("mistral"),
  DEEPSEEK("deepseek"),
  OLLAMA("ollama"),
  BEDROCK("bedrock"),
  /** OpenAI's client, with a model that is not OpenAI's. */
  COMPATIBLE("compatible"),
  OTHER("custom");

  private final String vendor;

  Backend(String vendor) {
    this.vendor = vendor;
  }

  /** The backend of a client, by the framework's name for it, such as a package's. */
  public static Backend of(String client, String model) {
    String name = client.toLowerCase(Locale.ROOT).replace("_", "");
    for (Backend backend : new Backend[] {BEDROCK, AZURE, ANTHROPIC, MISTRAL, DEEPSEEK, OLLAMA}) {
      if (name.contains(backend.vendor)) {
        return backend;
      }
    }
    if (name.contains("foundry")) {
      return AZURE;
    }
    if (name.contains("gemini") || name.contains("genai")) {
      return GEMINI;
    }
    if (name.contains("openai")) {
      return model.matches("(ft:)?(gpt-\\d|o\\d|chatgpt).*") ? OPENAI : COMPATIBLE;
    }
    return OTHER;
  }

  /**
   * What the model can do through a framework's client.
   *
   * @param sendable whether the client can ask in a mode
   * @param outputCap the application's own, which is then never raised
   */
  public Capabilities capabilities(
      String model, Predicate<Mode> sendable, @Nullable Integer outputCap) {
    Capabilities own = offeredBy(model).withVendor(vendor);
    Capabilities reached =
        own.withModes(PROMPTED, own.modes().stream().filter(sendable).toArray(Mode[]::new));
    return outputCap == null || outputCap < 1 // Ollama's way to say that there is none
        ? reached
        : reached.withOutputTokens(outputCap, outputCap);
  }

  private Capabilities offeredBy(String model) {
    return switch (this) {
      case BEDROCK -> onBedrock(model);
      case OTHER -> COMPATIBLE.offeredBy(model);
      default -> Vendor.named(vendor).models().apply(model);
    };
  }

  /** Converse has no JSON mode, and takes Anthropic's subset of schemas for every model. */
  private static Capabilities onBedrock(String model) {
    Capabilities claude = ANTHROPIC.offeredBy(model.replaceFirst("-v\\d+(:\\d+)?$", ""));
    boolean isClaude = model.contains("claude");
    return Capabilities.of(model, STRICT_SCHEMA, TOOL_CALL, PROMPTED)
        .withDialect(Dialect.ANTHROPIC)
        .withShowsSchema(isClaude)
        .withForcesTool(isClaude ? claude.forcesTool() : model.contains("nova"))
        .withMediaTypes(claude.mediaTypes().toArray(String[]::new));
  }

  /**
   * Sets why a reply ended.
   *
   * @param word the stop reason, or an empty string. A model that the application wrote need give
   *     none.
   * @throws EOFException if a stream broke off
   */
  public Reply ended(Reply reply, String word, Optional<String> reasoningField, boolean streamed)
      throws EOFException, ProviderException {
    if (word.isEmpty() && this == OTHER) {
      return StopWords.ended(reply, StopReason.COMPLETE, word, reasoningField);
    }
    if (word.isEmpty() && streamed) {
      throw new EOFException("The stream ended before the server said that it had finished");
    }
    return StopWords.ended(reply, word, reasoningField);
  }

  /** A client may offer the application's tools beside Assay's. Their arguments are no answer. */
  public static Reply afterCallOfOwnTool(Reply reply) {
    Reply without = reply.withToolCalls(List.of());
    return reply.stopReason() != StopReason.COMPLETE
        ? without
        : without
            .withStopReason(StopReason.MALFORMED)
            .withNote("the model called one of the chat model's own tools");
  }

  /** Whether the cap goes in {@code max_completion_tokens}: newer models refuse the older field. */
  public boolean capsCompletionTokens() {
    return this == OPENAI || this == AZURE;
  }

  /** Whether the count of input tokens leaves out those read from the cache or written to it. */
  boolean countsCacheApart() {
    return this == ANTHROPIC || this == BEDROCK;
  }

  /** Whether a tool call in the history is refused without the reasoning that came with it. */
  boolean demandsReasoningBack() {
    return this == GEMINI || this == DEEPSEEK;
  }
}
