package dev.assay.internal.evidence;

import com.fasterxml.jackson.core.JsonPointer;
import dev.assay.internal.evidence.texts.Folding;
import dev.assay.internal.evidence.texts.Gaps;
import dev.assay.internal.evidence.texts.Letters;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** The words by which a text may point at a field: those of its name and of its description. */
final class FieldLabel {
  private static final Pattern WORD =
      Pattern.compile(
          "\\p{Lu}?[\\p{Ll}\\p{M}]+|\\p{Lu}+(?!\\p{Ll})|[\\p{Lo}\\p{Lm}\\p{M}]+|\\p{N}+");

  private static final Pattern SENTENCE_END = Pattern.compile("[\\n。]|[.;!?] ");

  /** Enough of a word to find it with another ending: "issued" in "date of issue". */
  private static final int STEM = 5;

  private static final int LONGEST_LEAD_IN = 40;
  private static final int MOST_DESCRIBING_WORDS = 12;
  private static final int LONGEST_ROW_OF_FIGURES = 80;

  // What a label is worth if it is another word for the name, and if figures stand between.
  private static final double IN_OTHER_WORDS = 0.8;
  private static final double AT_HEAD_OF_ROW = 0.5;

  private final Letters text;
  private final List<String> name;
  private final List<String> context = new ArrayList<>();
  private final boolean isTotal;

  FieldLabel(Leaf leaf, Letters text) {
    this.text = text;
    List<String> keys = new ArrayList<>();
    for (JsonPointer at = leaf.pointer(); !at.matches(); at = at.tail()) {
      if (!at.mayMatchElement()) {
        keys.add(at.getMatchingProperty());
      }
    }
    List<String> own = keys.isEmpty() ? List.of() : wordsOf(keys.remove(keys.size() - 1));
    this.name = telling(own, 3);
    this.isTotal = leaf.kind() == Leaf.Kind.NUMBER && TotalWords.name(own);
    keys.forEach(key -> context.addAll(telling(wordsOf(key), 3)));
    telling(wordsOf(leaf.description()), 4).stream()
        .limit(MOST_DESCRIBING_WORDS)
        .forEach(context::add);
    context.removeAll(name);
  }

  /** The folded words of a sentence, or of a name in camel or snake case. */
  static List<String> wordsOf(String phrase) {
    return WORD.matcher(phrase)
        .results()
        .map(word -> Letters.of(word.group()).folded())
        .filter(word -> !word.isEmpty())
        .toList();
  }

  static String stemOf(String word) {
    return word.substring(0, Math.min(word.length(), STEM));
  }

  private static List<String> telling(List<String> words, int shortest) {
    return words.stream()
        .filter(
            word ->
                !Character.isDigit(word.charAt(0))
                    && (word.length() >= shortest || Folding.isUnspaced(word.charAt(0))))
        .map(FieldLabel::stemOf)
        .distinct()
        .toList();
  }

  /** The stems of the words of the field's own name. */
  List<String> name() {
    return name;
  }

  /** Whether the field is the total of a bill, and not a total of something, such as its tax. */
  boolean isTotal() {
    return isTotal;
  }

  /** How well the words around a stretch name the field: 0 for not at all, about 1 for fully. */
  double score(int start, int end) {
    int to = text.indexAt(start);
    int after = text.indexAt(end);
    int head = startOfFigures(to);
    return Math.max(scoreAt(to, after), head < to ? AT_HEAD_OF_ROW * scoreAt(head, after) : 0);
  }

  /** Where the cells of figures start that stand between an index and the caption of its row. */
  private int startOfFigures(int to) {
    int from = to;
    while (from > 0 && to - from < LONGEST_ROW_OF_FIGURES && text.isDigit(from - 1)) {
      if (text.gapBefore(from).contains("\n")) {
        return to;
      }
      from = text.wordStart(from - 1);
    }
    boolean areCells = text.gapBefore(from).contains("\t") && text.gapBefore(to).contains("\t");
    return areCells && !text.gapBefore(from).contains("\n") ? from : to;
  }

  private double scoreAt(int to, int after) {
    int from = leadIn(to);
    boolean goesOn = after < text.size() && Gaps.isEmptyOrOneOf(text.gapBefore(after), Gaps.SPACES);
    double named = 0;
    int letters = 0;
    for (String stem : name) {
      int at = find(stem, from, to);
      letters += at < 0 ? 0 : text.wordEnd(at + stem.length() - 1) - at;
      named += at >= 0 ? 1 : goesOn && text.folded().startsWith(stem, after) ? 0.5 : 0;
    }
    long described = context.stream().filter(stem -> find(stem, from, to) >= 0).count();
    double share = name.isEmpty() ? 0 : named / name.size();
    int totalLetters = isTotal ? TotalWords.lettersIn(text, from, to) : 0;
    if (totalLetters > 0) {
      share = Math.max(share, IN_OTHER_WORDS);
      letters = Math.max(letters, totalLetters);
    }
    double score = share + 0.3 * Math.min(described, 2);
    // "Total" suits a total better than "Total VAT" does.
    return score * (1 - 0.2 * (to - from - letters) / LONGEST_LEAD_IN);
  }

  /** Whether the first word of the name, the "due" of "dueDate", stands just before an offset. */
  boolean introduces(int start) {
    int to = text.indexAt(start);
    int at = name.isEmpty() ? -1 : find(name.get(0), leadIn(to), to);
    if (at < 0) {
      return false;
    }
    // There is room for the "amount" of "total amount" and for a currency, but for no value.
    int words = 0;
    for (int next = text.wordEnd(at + name.get(0).length() - 1);
        next < to;
        next = text.wordEnd(next)) {
      boolean isWord =
          text.wordEnd(next) - next > 3 || Folding.isUnspaced(text.folded().charAt(next));
      words += isWord ? (text.gapBefore(next).equals(" ") ? 1 : 2) : 0;
      words += Gaps.hasAnyOf(text.gapBefore(text.wordEnd(next)), ",;") ? 2 : 0;
    }
    return words <= 1;
  }

  private int find(String stem, int from, int to) {
    for (int at = from; at + stem.length() <= to; at++) {
      if (text.isBoundary(at) && text.folded().startsWith(stem, at)) {
        return at;
      }
    }
    return -1;
  }

  /**
   * Where the words before an index start: after the last figure or sentence. They are those of the
   * line above if this line has no more than a currency. A rate, as in "VAT 19%", is part of them.
   */
  private int leadIn(int to) {
    int from = to;
    while (from > 0 && to - from < LONGEST_LEAD_IN) {
      String gap = text.gapBefore(from);
      boolean hasWords = to - from > 3 || (to > from && gapAfterIsColon(to));
      boolean isRate =
          gap.contains("%") || (from < to && text.isDigit(from) && Gaps.isEmptyOrOneOf(gap, ".,"));
      if ((text.isDigit(from - 1) && !isRate) || (hasWords && SENTENCE_END.matcher(gap).find())) {
        break;
      }
      from = text.wordStart(from - 1);
    }
    return Math.max(from, to - LONGEST_LEAD_IN);
  }

  private boolean gapAfterIsColon(int index) {
    return text.gapBefore(index).contains(":");
  }
}
