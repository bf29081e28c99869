package dev.assay.internal.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.evidence.texts.Folding;
import dev.assay.internal.evidence.texts.Gaps;
import dev.assay.internal.evidence.texts.Letters;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Tells a choice that a text hints at from one that a model picked only to fill the field. */
final class Hints {
  private final Source source;
  private final Map<String, Boolean> endsAPhrase = new HashMap<>();
  private final IdentityHashMap<List<JsonNode>, List<List<String>>> namedChoices =
      new IdentityHashMap<>();
  private final Map<String, List<String>> words = new HashMap<>();

  Hints(Source source) {
    this.source = source;
  }

  /**
   * Whether the text has a number of the choice's name or its last word, with any ending. An
   * earlier word counts only where no other follows it: "credit note" is no {@code CREDIT_CARD}.
   * Nor does a word count that is part of another choice which the text names in full.
   */
  boolean at(Leaf leaf) {
    List<String> own = wordsOf(leaf.value());
    if (!own.isEmpty() && own.stream().allMatch(this::has)) {
      return true;
    }
    List<List<String>> named =
        namedChoices.computeIfAbsent(
            leaf.choices(),
            choices ->
                choices.stream()
                    .map(this::wordsOf)
                    .filter(other -> other.stream().allMatch(this::has))
                    .toList());
    List<String> telling =
        own.stream()
            .filter(word -> named.stream().noneMatch(other -> other.contains(word)))
            // As the "priority" of HIGH_PRIORITY and LOW_PRIORITY does not.
            .filter(
                word ->
                    leaf.choices().stream()
                            .anyMatch(other -> other.isTextual() && !wordsOf(other).contains(word))
                        || leaf.choices().size() < 2)
            .toList();
    String last = own.isEmpty() ? "" : own.get(own.size() - 1);
    return telling.stream()
        .anyMatch(
            word ->
                (isNumber(word) || word.equals(last) || Folding.isUnspaced(word.charAt(0)))
                    ? has(word)
                    : endsAPhrase(word));
  }

  private List<String> wordsOf(JsonNode choice) {
    return words.computeIfAbsent(
        choice.asText(),
        name ->
            FieldLabel.wordsOf(name).stream()
                .filter(
                    word ->
                        word.length() >= 3 || isNumber(word) || Folding.isUnspaced(word.charAt(0)))
                .toList());
  }

  private boolean has(String word) {
    return isNumber(word)
        ? endsAPhrase(word)
        : source.texts().wordsStarting(FieldLabel.stemOf(word)).length > 0;
  }

  /** Whether the text has the number, or has the word somewhere with no other straight after it. */
  private boolean endsAPhrase(String word) {
    Letters text = source.letters();
    String stem = isNumber(word) ? word : FieldLabel.stemOf(word);
    return endsAPhrase.computeIfAbsent(
        word,
        unused ->
            IntStream.of(source.texts().wordsStarting(stem))
                .anyMatch(
                    at -> {
                      int end = text.wordEnd(at + stem.length() - 1);
                      return isNumber(word)
                          ? end == at + stem.length()
                          : end == text.size()
                              || text.isDigit(end)
                              || !Gaps.isOneOf(text.gapBefore(end), Gaps.SPACES + "-");
                    }));
  }

  private static boolean isNumber(String word) {
    return Character.isDigit(word.charAt(0));
  }
}
