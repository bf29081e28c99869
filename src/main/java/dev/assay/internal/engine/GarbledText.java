package dev.assay.internal.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Input;
import dev.assay.Issue;
import dev.assay.internal.schema.TypedValue;
import dev.assay.internal.support.json.IssueFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds what a model makes of an escape that it gets wrong: a control character or half a surrogate
 * pair that the input does not have. Databases refuse them, or store them unseen.
 */
final class GarbledText {
  private GarbledText() {}

  static List<Issue> in(JsonNode answer, Session<?> session) {
    Input input = session.input();
    // Most answers have none, and are spared the typed walk.
    if (!hasSuspect(answer)) {
      return List.of();
    }
    Set<Integer> known =
        Stream.of(input.text(), input.context().orElse(""))
            .flatMapToInt(GarbledText::suspects)
            .boxed()
            .collect(Collectors.toSet());
    List<Issue> issues = new ArrayList<>();
    for (TypedValue value : TypedValue.allIn(answer, session.settings().prompt().output().tree())) {
      textsOf(value.json())
          .flatMapToInt(GarbledText::suspects)
          .filter(c -> !known.contains(c))
          .findFirst()
          .ifPresent(
              c ->
                  issues.add(
                      session
                          .constructors()
                          .issue(
                              value.path(),
                              IssueFactory.INVALID_VALUE,
                              String.format(
                                  Locale.ROOT,
                                  "holds the character U+%04X, which is not in the document; write"
                                      + " letters as they are, without escapes",
                                  c))));
    }
    return issues;
  }

  private static boolean hasSuspect(JsonNode json) {
    if (json.isObject()) {
      for (Map.Entry<String, JsonNode> field : json.properties()) {
        if (hasSuspect(field.getKey()) || hasSuspect(field.getValue())) {
          return true;
        }
      }
    }
    for (int i = 0; json.isArray() && i < json.size(); i++) {
      if (hasSuspect(json.get(i))) {
        return true;
      }
    }
    return json.isTextual() && hasSuspect(json.textValue());
  }

  private static boolean hasSuspect(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (isSuspect(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  /** A text itself, or the keys of an object. */
  private static Stream<String> textsOf(JsonNode json) {
    return json.isTextual()
        ? Stream.of(json.textValue())
        : json.properties().stream().map(Map.Entry::getKey);
  }

  private static IntStream suspects(String text) {
    return text.codePoints().filter(GarbledText::isSuspect);
  }

  private static boolean isSuspect(int c) {
    return Character.isISOControl(c)
        ? c != '\t' && c != '\n' && c != '\r'
        : c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE;
  }
}
