package dev.assay;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.prompt.Example;
import dev.assay.internal.prompt.SystemPrompt;
import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.internal.reply.AnswerLook;
import dev.assay.internal.schema.Bound;
import dev.assay.internal.schema.ChoiceQuestion;
import dev.assay.internal.schema.OutputSchema;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A goal with the user's instructions and examples, and the plans made from them. Each is made
 * once.
 */
final class Task<T> {
  private record Audience(Dialect dialect, Mode mode, boolean showsSchema) {}

  private final Goal<T> goal;
  private final String instructions;
  private final List<Example> examples;
  private final String promptFingerprint;
  private final Map<Audience, Plan> plans = new ConcurrentHashMap<>();
  private @Nullable Task<JsonNode> forParts;

  Task(OutputSchema<T> target) {
    this(new Goal<>(target, false, false), "", List.of());
  }

  private Task(Goal<T> goal, String instructions, List<Example> examples) {
    this.goal = goal;
    this.instructions = instructions;
    this.examples = examples;
    this.promptFingerprint = brief(UnaryOperator.identity()).fingerprint();
  }

  Task<T> withGoal(Goal<T> other) {
    examples.forEach(example -> requireValid(other.target(), example.answer()));
    return new Task<>(other, instructions, examples);
  }

  Task<T> withInstructions(String text) {
    return new Task<>(goal, text, examples);
  }

  Task<T> withExample(String text, T value) {
    JsonNode answer = goal.target().write(value);
    requireValid(goal.target(), answer);
    return new Task<>(
        goal,
        instructions,
        Stream.concat(examples.stream(), Stream.of(new Example(text, answer))).toList());
  }

  private static void requireValid(OutputSchema<?> target, JsonNode answer) {
    if (target.bind(answer, false) instanceof Bound.Invalid<?> invalid) {
      String issues =
          invalid.problems().stream()
              .map(problem -> Issue.of(problem).message())
              .collect(joining("; "));
      throw new IllegalArgumentException(
          "An example breaks the rules of "
              + target.name()
              + ", and would teach the model to: "
              + issues);
    }
  }

  /** The task for one part of a long text. */
  synchronized Task<JsonNode> forParts() {
    if (forParts == null) {
      forParts = new Task<>(goal.forParts(), SystemPrompt.forPart(instructions), examples);
    }
    return forParts;
  }

  /** The task of choosing among what the parts gave. Examples would not fit it. */
  Task<JsonNode> forBallot(ChoiceQuestion ballot) {
    return new Task<>(
        new Goal<>(ballot, false, false), SystemPrompt.forBallot(instructions), List.of());
  }

  Goal<T> goal() {
    return goal;
  }

  String promptFingerprint() {
    return promptFingerprint;
  }

  Plan plan(Capabilities model, Mode mode, WireSchema wire) {
    return plans.computeIfAbsent(
        new Audience(model.dialect(), mode, model.showsSchema()),
        audience -> {
          ObjectNode own = goal.target().schema();
          String name = wireName(goal.target().name());
          String system =
              brief(wire::encode).system(mode, model.showsSchema(), name, own, wire.schema());
          return new Plan(
              mode,
              wire,
              AnswerLook.of(wire.schema(), own),
              system,
              name,
              wire.schema().toString());
        });
  }

  /** The plan for a narrowed question, which is new for every input. Examples would not fit it. */
  Plan narrowedPlan(Capabilities model, ObjectNode schema, WireSchema wire) {
    String system =
        new SystemPrompt(instructions, List.of(), null).narrowed(model.showsSchema(), schema);
    return new Plan(
        Mode.STRICT_SCHEMA,
        wire,
        AnswerLook.of(schema),
        system,
        wireName(goal.target().name()),
        wire.schema().toString());
  }

  private SystemPrompt brief(UnaryOperator<JsonNode> encode) {
    List<Example> encoded =
        examples.stream()
            .map(example -> new Example(example.text(), encode.apply(example.answer())))
            .toList();
    return new SystemPrompt(
        instructions, encoded, goal.abstention("what it lacks").map(encode).orElse(null));
  }

  /** A name that every vendor takes for a schema or a tool. */
  private static String wireName(String name) {
    String plain = name.replaceAll("[^A-Za-z0-9]+", "_").replaceAll("^[^A-Za-z]+|_$", "");
    return plain.isEmpty() ? "result" : plain.substring(0, Math.min(plain.length(), 64));
  }
}
