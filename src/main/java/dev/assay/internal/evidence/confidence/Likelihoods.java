package dev.assay.internal.evidence.confidence;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.evidence.Answer;
import dev.assay.internal.schema.ChoiceQuestion;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.provider.TokenProbability;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * How likely the model found each value that it wrote. Between a reply and the answer, values are
 * unwrapped, converted, replaced and merged, so each is followed by its name and by its value.
 */
public record Likelihoods(List<Written> values) {
  public static final Likelihoods NONE = new Likelihoods(List.of());

  /** A value, and the log-probabilities of the tokens in which the model had a choice. */
  record Written(Slot slot, List<Double> logProbabilities) {}

  /** What makes two values one, the surest first. A question names a value by its whole path. */
  private static final List<Function<Slot, List<Object>>> LIKENESSES =
      List.of(
          slot -> List.of(slot.name(), slot.content()),
          slot -> List.of(slot.name(), slot.isEmpty()),
          slot -> List.of(slot.content()));

  /** The values of one reply, whose JSON and schema are as they were on the wire. */
  public static Likelihoods in(List<TokenProbability> tokens, JsonNode json, JsonNode schema) {
    if (tokens.isEmpty()) {
      return NONE;
    }
    TokenText text = new TokenText(tokens);
    Map<JsonPointer, TokenText.Range> ranges = text.rangesOf(json);
    List<Written> values = new ArrayList<>();
    for (Slot slot : Slot.allIn(json, SchemaTree.of(schema))) {
      TokenText.Range range = ranges.get(slot.pointer());
      if (range != null) {
        int end = Math.min(range.end(), range.start() + freeLength(slot, range));
        List<Double> chosen =
            Arrays.stream(text.logProbabilities(range.start(), end)).boxed().toList();
        values.add(new Written(slot.asMeant(), chosen));
      }
    }
    return new Likelihoods(values);
  }

  /**
   * How much of a value the model chose. Once a choice differs from all others, a grammar forces
   * the rest, which then looks certain on some servers and very unlikely on others.
   */
  private static int freeLength(Slot slot, TokenText.Range range) {
    if (slot.value().isNull() || slot.value().isBoolean()) {
      return 1;
    }
    if (slot.choices().isEmpty()) {
      // A closing quote shares its token with whatever the schema demands next.
      return range.end() - range.start() - (slot.value().isTextual() ? 1 : 0);
    }
    char[] chosen = slot.value().toString().toCharArray();
    return 1
        + slot.choices().stream()
            .mapToInt(other -> Arrays.mismatch(chosen, other.toString().toCharArray()))
            .reduce(0, Math::max);
  }

  /** The values of several replies. Where two have the same one, the first counts. */
  public static Likelihoods join(Collection<Likelihoods> replies) {
    return new Likelihoods(replies.stream().flatMap(reply -> reply.values.stream()).toList());
  }

  /** For values that are as the answer has them, but for those that the model did not write. */
  public Signals signals(Set<String> replaced) {
    Map<String, Map<Signal, Double>> byPath = new HashMap<>();
    for (Written value : values) {
      double sum = value.logProbabilities().stream().mapToDouble(each -> each).sum();
      byPath.put(value.slot().path().toString(), Map.of(Signal.LIKELY, 2 * Math.exp(sum / 2) - 1));
    }
    byPath.keySet().removeAll(replaced);
    return slot -> byPath.getOrDefault(slot.path().toString(), Map.of());
  }

  /** The values that are in the answer, as it has them. */
  public Likelihoods keptIn(Answer answer) {
    if (values.isEmpty()) {
      return this;
    }
    List<Slot> slots = Slot.allIn(answer.json(), answer.tree());
    IdentityHashMap<Slot, Written> found = new IdentityHashMap<>();
    Set<Written> taken = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Function<Slot, List<Object>> likeness : LIKENESSES) {
      Map<List<Object>, Deque<Written>> free = new HashMap<>();
      values.stream()
          .filter(value -> !taken.contains(value))
          .forEach(
              value ->
                  free.computeIfAbsent(likeness.apply(value.slot()), unused -> new ArrayDeque<>())
                      .add(value));
      for (Slot slot : slots) {
        for (Slot named : List.of(slot.named(ChoiceQuestion.keyOf(slot.path())), slot)) {
          Deque<Written> alike = free.get(likeness.apply(named));
          if (alike != null && !alike.isEmpty() && !found.containsKey(slot)) {
            taken.add(alike.element());
            found.put(slot, alike.remove());
          }
        }
      }
    }
    return new Likelihoods(
        slots.stream()
            .flatMap(
                slot ->
                    Stream.ofNullable(found.get(slot))
                        .map(same -> new Written(slot, same.logProbabilities())))
            .toList());
  }
}
