package dev.assay.internal.prompt;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.DateOrder;
import dev.assay.Issue;
import dev.assay.internal.prompt.dialect.Dialects;
import dev.assay.internal.prompt.dialect.Fit;
import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.internal.reply.AnswerLook;
import dev.assay.internal.schema.Bound;
import dev.assay.internal.schema.ChoiceQuestion;
import dev.assay.internal.schema.OutputSchema;
import dev.assay.internal.schema.types.JavaSchema;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A schema with the user's instructions and examples. Each template is made of it once.
 *
 * <p>Where version 1 of Assay's prompts read the type differently, the prompt has a twin on that
 * reading, which {@link #edited} keeps in step, so that recordings of that version still replay.
 */
public final class Prompt<T> {
  private record Audience(Dialect dialect, Mode mode, boolean showsSchema) {}

  private final RequestedSchema<T> schema;
  private final String instructions;
  private final @Nullable DateOrder dateOrder;
  private final List<Example> examples;
  private final String fingerprint;
  private final Map<Audience, RequestTemplate> templates = new ConcurrentHashMap<>();
  private final @Nullable Prompt<T> firstVersion;
  private final List<String> warnings;
  private @Nullable Prompt<JsonNode> forParts;

  public Prompt(OutputSchema<T> output) {
    this(
        new RequestedSchema<>(output, false, false),
        "",
        null,
        List.of(),
        twinOf(output),
        List.of());
  }

  private Prompt(
      RequestedSchema<T> schema,
      String instructions,
      @Nullable DateOrder dateOrder,
      List<Example> examples) {
    this(schema, instructions, dateOrder, examples, null, List.of());
  }

  private Prompt(
      RequestedSchema<T> schema,
      String instructions,
      @Nullable DateOrder dateOrder,
      List<Example> examples,
      @Nullable Prompt<T> firstVersion,
      List<String> warnings) {
    this.schema = schema;
    this.instructions = instructions;
    this.dateOrder = dateOrder;
    this.examples = examples;
    this.firstVersion = firstVersion;
    this.warnings = warnings;
    this.fingerprint = systemPrompt((answer, text) -> answer).fingerprint();
  }

  private static <T> @Nullable Prompt<T> twinOf(OutputSchema<T> output) {
    OutputSchema<T> first = output.firstVersion().orElse(null);
    if (first == null) {
      return null;
    }
    String why = "since its recording is of prompt version 1; record it again";
    return new Prompt<>(first).with(null, List.of(JavaSchema.readPlainly(first.name(), why)));
  }

  private Prompt<T> with(@Nullable Prompt<T> twin, List<String> warnings) {
    return new Prompt<>(schema, instructions, dateOrder, examples, twin, warnings);
  }

  /** The twin for a model that is sent version 1, if there is one. */
  public Optional<Prompt<T>> firstVersion() {
    return Optional.ofNullable(firstVersion);
  }

  /** What was let through only because version 1 allowed it. */
  public List<String> warnings() {
    return warnings;
  }

  /**
   * Changes the prompt and its twin alike. A change that only the twin takes was once allowed, so
   * it draws a warning in place of the refusal: an example is left out, and for anything else the
   * twin takes over.
   */
  public Prompt<T> edited(UnaryOperator<Prompt<T>> edit) {
    Prompt<T> twin = firstVersion == null ? null : firstVersion.editedIfAllowed(edit);
    try {
      Prompt<T> edited = edit.apply(this);
      return twin == null && warnings.isEmpty() ? edited : edited.with(twin, warnings);
    } catch (IllegalArgumentException refusal) {
      if (firstVersion == null || twin == null) {
        throw refusal;
      }
      boolean isExample = twin.examples.size() > firstVersion.examples.size();
      String warning =
          isExample
              ? "An example is left out, as it breaks the rules of " + output().name()
              : JavaSchema.readPlainly(output().name(), "since " + refusal.getMessage());
      LoggerFactory.getLogger(Prompt.class).warn(warning);
      List<String> all = Stream.concat(warnings.stream(), Stream.of(warning)).toList();
      return isExample ? with(twin, all) : twin.with(null, all);
    }
  }

  private @Nullable Prompt<T> editedIfAllowed(UnaryOperator<Prompt<T>> edit) {
    try {
      return edited(edit);
    } catch (IllegalArgumentException refusal) {
      return null;
    }
  }

  public Prompt<T> withSchema(RequestedSchema<T> other, IssueFactory issues) {
    examples.forEach(example -> requireValid(other.output(), example.answer(), issues));
    return new Prompt<>(other, instructions, dateOrder, examples);
  }

  public Prompt<T> withInstructions(String text) {
    return new Prompt<>(schema, text, dateOrder, examples);
  }

  public Prompt<T> withDateOrder(DateOrder order) {
    return new Prompt<>(schema, instructions, order, examples);
  }

  public Prompt<T> withExample(String text, T value, IssueFactory issues) {
    JsonNode answer = output().write(value);
    requireValid(output(), answer, issues);
    return new Prompt<>(
        schema,
        instructions,
        dateOrder,
        Stream.concat(examples.stream(), Stream.of(new Example(text, answer))).toList());
  }

  private static void requireValid(OutputSchema<?> output, JsonNode answer, IssueFactory issues) {
    if (output.bind(answer, false, issues) instanceof Bound.Invalid<?> invalid) {
      String broken = invalid.issues().stream().map(Issue::message).collect(joining("; "));
      throw new IllegalArgumentException(
          "An example breaks the rules of "
              + output.name()
              + ", and would teach the model to: "
              + broken);
    }
  }

  /** The prompt for one part of a long text. */
  public synchronized Prompt<JsonNode> forParts() {
    if (forParts == null) {
      forParts =
          new Prompt<>(schema.forParts(), SystemPrompt.forPart(instructions), dateOrder, examples);
    }
    return forParts;
  }

  /** The prompt of choosing among what the parts gave. Examples would not fit it. */
  public Prompt<JsonNode> forConflicts(ChoiceQuestion question) {
    return new Prompt<>(
        new RequestedSchema<>(question, false, false),
        SystemPrompt.forConflicts(instructions),
        dateOrder,
        List.of());
  }

  public RequestedSchema<T> schema() {
    return schema;
  }

  public OutputSchema<T> output() {
    return schema.output();
  }

  /** The user's own, with the stated order of dates. */
  public String instructions() {
    return dateOrder == null ? instructions : SystemPrompt.withDateOrder(instructions, dateOrder);
  }

  public @Nullable DateOrder dateOrder() {
    return dateOrder;
  }

  public String fingerprint() {
    return fingerprint;
  }

  public RequestTemplate template(Capabilities model, Mode mode, WireSchema wire) {
    return templates.computeIfAbsent(
        new Audience(model.dialect(), mode, model.showsSchema()),
        audience -> templateForOneInput(model, mode, wire));
  }

  /** Like {@link #template}, for a wire schema that differs from one input to the next. */
  public RequestTemplate templateForOneInput(Capabilities model, Mode mode, WireSchema wire) {
    ObjectNode own = output().schema();
    String name = wireName(output().name());
    String system =
        systemPrompt(wire::encode).system(mode, model.showsSchema(), name, own, wire.schema());
    ObjectNode first = output().firstSchema().orElse(null);
    return new RequestTemplate(
        mode,
        first == null ? wire : UpgradingWire.of(wire, output()),
        first == null
            ? AnswerLook.of(wire.schema(), own)
            : AnswerLook.of(wire.schema(), own, first),
        system,
        name,
        wire.schema().toString());
  }

  /** The template for a narrowed question, if the server can enforce it. It has no examples. */
  public Optional<RequestTemplate> narrowed(Capabilities model, ObjectNode question) {
    if (!(Dialects.fit(question, model.dialect(), Mode.STRICT_SCHEMA, false)
        instanceof Fit.Fits fits)) {
      return Optional.empty();
    }
    String system =
        new SystemPrompt(instructions(), List.of(), null).narrowed(model.showsSchema(), question);
    return Optional.of(
        new RequestTemplate(
            Mode.STRICT_SCHEMA,
            fits.wire(),
            AnswerLook.of(question),
            system,
            wireName(output().name()),
            fits.wire().schema().toString()));
  }

  private SystemPrompt systemPrompt(BiFunction<JsonNode, String, JsonNode> encode) {
    List<Example> encoded =
        examples.stream()
            .map(
                example ->
                    new Example(example.text(), encode.apply(example.answer(), example.text())))
            .toList();
    return new SystemPrompt(
        instructions(),
        encoded,
        schema.abstention("what it lacks").map(answer -> encode.apply(answer, "")).orElse(null));
  }

  /** A name that every vendor takes for a schema or a tool. */
  private static String wireName(String name) {
    String plain = name.replaceAll("[^A-Za-z0-9]+", "_").replaceAll("^[^A-Za-z]+|_$", "");
    return plain.isEmpty() ? "result" : plain.substring(0, Math.min(plain.length(), 64));
  }
}
