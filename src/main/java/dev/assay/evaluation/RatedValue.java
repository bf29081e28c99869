package dev.assay.evaluation;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Issue;
import dev.assay.Trace;
import dev.assay.internal.review.ScoredValue;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * A value of an answer with its confidence, as calibration needs it.
 *
 * @param correct empty if it has no label, or is ignored
 * @param flagged whether it goes to a person under any policy: a check flagged it, or a fallback
 *     gave it
 */
record RatedValue(ScoredValue value, Optional<Boolean> correct, boolean flagged) {
  /** The verdicts are by the answer's paths, and may be for more than one value, or for less. */
  static List<RatedValue> allIn(JsonNode answer, Trace trace, Map<String, Boolean> verdicts) {
    Map<String, Boolean> ofAllWithin = new HashMap<>();
    verdicts.forEach(
        (path, correct) ->
            ScoredValue.enclosing(path)
                .forEach(outer -> ofAllWithin.merge(outer, correct, Boolean::logicalAnd)));
    Set<String> flagged =
        trace.needsReview().stream()
            .filter(issue -> issue.code().equals("check"))
            .map(Issue::path)
            .collect(toSet());
    return ScoredValue.allIn(answer, trace.confidence()).stream()
        .map(
            value -> {
              List<String> around = ScoredValue.enclosing(value.path());
              return new RatedValue(
                  value,
                  Optional.ofNullable(ofAllWithin.get(value.path()))
                      .or(
                          () ->
                              around.stream()
                                  .map(verdicts::get)
                                  .filter(Objects::nonNull)
                                  .findFirst()),
                  !trace.fallbacks().isEmpty() || around.stream().anyMatch(flagged::contains));
            })
        .toList();
  }
}
