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
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A schema with the user's instructions and examples. Each template is made of it once. */
public final class Prompt<T> {
  private record Audience(Dialect dialect, Mode mode, boolean showsSchema) {}

  private final RequestedSchema<T> schema;
  private final String instructions;
  private final @Nullable DateOrder dateOrder;
  private final List<Example> examples;
  private final String fingerprint;
  private final Map<Audience, RequestTemplate> templates = new ConcurrentHashMap<>();
  private @Nullable Prompt<JsonNode> forParts;

  public Prompt(OutputSchema<T> output) {
    this(new RequestedSchema<>(output, false, false), "", null, List.of());
  }

  private Prompt(
      RequestedSchema<T> schema,
      String instructions,
      @Nullable DateOrder dateOrder,
      List<Example> examples) {
    this.schema = schema;
    this.instructions = instructions;
    this.dateOrder = dateOrder;
    this.examples = examples;
    this.fingerprint = systemPrompt((answer, text) -> answer).fingerprint();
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
    return new RequestTemplate(
        mode, wire, AnswerLook.of(wire.schema(), own), system, name, wire.schema().toString());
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
