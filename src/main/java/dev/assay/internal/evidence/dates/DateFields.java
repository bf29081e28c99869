package dev.assay.internal.evidence.dates;

import dev.assay.internal.evidence.dates.DateField.Link;
import dev.assay.internal.evidence.dates.DateWord.Closeness;
import dev.assay.internal.evidence.dates.DateWord.EraName;
import dev.assay.internal.evidence.dates.DateWord.Filler;
import dev.assay.internal.evidence.dates.DateWord.MonthName;
import dev.assay.internal.evidence.numbers.NumberWords;
import dev.assay.internal.evidence.texts.Folding;
import dev.assay.internal.evidence.texts.Gaps;
import dev.assay.internal.evidence.texts.Letters;
import dev.assay.internal.evidence.texts.Lexicon;
import dev.assay.internal.evidence.texts.Lexicon.Hit;
import java.lang.Character.UnicodeScript;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the numbers and month names of a text, in chains of those that stand close together. */
final class DateFields {
  private static final int LONGEST_GAP = 40;
  private static final int LONGEST_SHORT_WORD = 3;

  /** A figure of more digits is no field, but may be a whole date and time. */
  private static final int MOST_DIGITS = 14;

  /** The time in "Wed Mar 4 10:15:00 UTC 2026". */
  private static final Pattern TIME_BEFORE_YEAR =
      Pattern.compile(
          "[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: [AP]M)?(?: [A-Z]{1,5})?(?:"
              + " ?[-+][0-9]{2}:?[0-9]{2})? (?=[12][0-9]{3}(?![0-9]))");

  private final Letters letters;
  private final DateReader.Depth depth;
  private final NumberWords numberWords;
  private final Consumer<List<DateField>> sink;
  private List<DateField> chain = new ArrayList<>();
  private Link link = Link.NONE;
  private int gapStart;
  private @Nullable EraName era;
  private int eraStart;

  private DateFields(Letters letters, DateReader.Depth depth, Consumer<List<DateField>> sink) {
    this.letters = letters;
    this.depth = depth;
    this.numberWords = new NumberWords(letters, true);
    this.sink = sink;
  }

  static void scan(Letters letters, DateReader.Depth depth, Consumer<List<DateField>> sink) {
    DateFields fields = new DateFields(letters, depth, sink);
    for (int from = 0; from < letters.size(); ) {
      letters.stopIfInterrupted();
      from = letters.isDigit(from) ? fields.readFigure(from) : fields.readWord(from);
    }
    fields.endChain();
  }

  private int readFigure(int from) {
    int to = letters.wordEnd(from);
    if (chain.size() >= 2
        && chain.get(chain.size() - 2).isName()
        && letters.gapBefore(to).equals(":")) {
      Matcher time =
          TIME_BEFORE_YEAR
              .matcher(letters.text())
              .region(letters.start(from), letters.text().length());
      if (time.lookingAt()) {
        gapStart = time.end();
        return letters.indexAt(time.end());
      }
    }
    if (to - from > MOST_DIGITS) {
      endChain();
      return to;
    }
    int value = Integer.parseInt(letters.folded(), from, Math.min(to, from + 8), 10);
    add(from, to, value, to - from, List.of());
    return skipOrdinalEnding(from, to);
  }

  /** The "th" of "4th", the "er" of "1er" and the "го" of "4-го". */
  private int skipOrdinalEnding(int from, int to) {
    if (to - from > 2
        || to == letters.size()
        || letters.isDigit(to)
        || Folding.isUnspaced(letters.folded().charAt(to))) {
      return to;
    }
    int end = letters.wordEnd(to);
    boolean isEnding =
        end - to <= LONGEST_SHORT_WORD
            && (!letters.hasGapBefore(to)
                || (Gaps.isOneOf(letters.gapBefore(to), "-:") && end - to <= 2))
            && (monthAt(to).isEmpty() || (end - to <= 2 && !letters.hasGapBefore(to)))
            && (end == letters.size() || letters.hasGapBefore(end));
    if (isEnding) {
      link = Link.FILLERS;
    }
    return isEnding ? end : to;
  }

  private int readWord(int from) {
    List<Hit<DateWord>> hits = wordsAt(from);
    int to = hits.isEmpty() ? from : readDateWord(from, hits);
    if (to == from && depth == DateReader.Depth.NUMBER_WORDS) {
      to = readNumberWord(from);
    }
    if (to > from) {
      return to;
    }
    to = letters.wordEnd(from);
    link =
        link == Link.PUNCTUATION && to - from <= LONGEST_SHORT_WORD ? Link.SHORT_WORD : Link.NONE;
    era = null;
    return to;
  }

  /** Gives the index after the word, or {@code from} if it is none of a date. */
  private int readDateWord(int from, List<Hit<DateWord>> hits) {
    List<Hit<DateWord>> month = monthAt(from);
    int longestOther =
        hits.stream()
            .filter(hit -> !(hit.meaning() instanceof MonthName) && letters.isBoundary(hit.to()))
            .mapToInt(Hit::to)
            .max()
            .orElse(from);
    if (!month.isEmpty()
        && month.get(0).to() >= longestOther
        && !isOtherWord(from, month.get(0).to(), (MonthName) month.get(0).meaning())) {
      return addMonth(from, month);
    }
    for (Hit<DateWord> hit : hits) {
      if (hit.meaning() instanceof EraName name
          && letters.isBoundary(hit.to())
          && isEra(from, hit.to())) {
        return addEra(from, hit.to(), name);
      }
    }
    for (Hit<DateWord> hit : hits) {
      if (hit.meaning() instanceof Filler) {
        boolean isLatin = letters.scriptAt(from) == UnicodeScript.LATIN;
        int end = letters.wordEnd(hit.to() - 1);
        if (end == hit.to() || (!isLatin && isFiller(hit.to(), end))) {
          link = link == Link.PUNCTUATION ? Link.FILLERS : link;
          return end;
        }
        // Hebrew joins "in" to the month.
        List<Hit<DateWord>> joined = isLatin ? List.of() : monthAt(hit.to());
        if (!joined.isEmpty()) {
          return addMonth(from, joined);
        }
      }
    }
    return from;
  }

  /** "de" and "del" shorten a month in some language, but not beside another month. */
  private boolean isOtherWord(int from, int to, MonthName name) {
    boolean followsMonth = followsName() && link != Link.NONE;
    boolean isShort = to - from <= LONGEST_SHORT_WORD && name.closeness() != Closeness.ENGLISH;
    if (isFiller(from, to)) {
      return followsMonth
          || name.closeness() == Closeness.STEM
          || !monthAt(to).isEmpty()
          || letters.gapBefore(to).endsWith("#");
    }
    return isShort
        && followsMonth
        && link == Link.PUNCTUATION
        && letters.gapBefore(from).equals(" ")
        && chain.get(chain.size() - 1).end() - chain.get(chain.size() - 1).start()
            > LONGEST_SHORT_WORD;
  }

  /** A single letter is an era only in Japanese: "R8.3.4". */
  private boolean isEra(int from, int to) {
    return to - from > 1
        || letters.scriptAt(from) != UnicodeScript.LATIN
        || (letters.isDigit(to) && !letters.hasGapBefore(to) && to + 1 < letters.size());
  }

  private int addEra(int from, int to, EraName name) {
    era = name;
    eraStart = letters.start(from);
    link = link == Link.PUNCTUATION ? Link.FILLERS : link;
    if (name.isFirstYear()) {
      add(from, to, 1, 1, List.of());
    }
    return to;
  }

  private int addMonth(int from, List<Hit<DateWord>> readings) {
    int to = readings.get(0).to();
    era = null;
    add(from, to, 0, 0, readings.stream().map(hit -> (MonthName) hit.meaning()).toList());
    return to;
  }

  /** The best readings as a month of the word at an index, each up to the end of the word. */
  private List<Hit<DateWord>> monthAt(int from) {
    List<Hit<DateWord>> readings = new ArrayList<>();
    int shortestEnding = Integer.MAX_VALUE;
    Comparator<Hit<DateWord>> best =
        Comparator.<Hit<DateWord>>comparingInt(hit -> -hit.to())
            .thenComparing(hit -> ((MonthName) hit.meaning()).closeness());
    for (Hit<DateWord> hit : wordsAt(from)) {
      if (hit.meaning() instanceof MonthName name && !isMereLetter(from, hit.to())) {
        int end = letters.wordEnd(hit.to() - 1);
        int ending = end - hit.to();
        boolean isStem =
            ending > 0 && (ending <= name.longestEnding() || isSuffixed(from, hit.to(), end, name));
        if (ending == 0 && name.closeness() != Closeness.STEM) {
          readings.add(hit);
        } else if (isStem && ending <= shortestEnding) {
          shortestEnding = ending;
          readings.add(
              new Hit<>(new MonthName(name.month(), name.isHijri(), Closeness.STEM, 0), end));
        }
      }
    }
    readings.sort(best);
    return readings.stream().filter(hit -> best.compare(hit, readings.get(0)) == 0).toList();
  }

  /** The X of "3 x 2000" is no Roman numeral. */
  private boolean isMereLetter(int from, int to) {
    return to == from + 1
        && letters.folded().charAt(from) < 0x80
        && !Gaps.isOneOf(letters.gapBefore(from), "-./");
  }

  /** Basque and Kurdish join a word of the date's pattern to the month, Hungarian a case. */
  private boolean isSuffixed(int from, int to, int end, MonthName name) {
    boolean isLong = to - from >= 6 && name.closeness() == Closeness.EXACT;
    return (isLong && end - to <= 4)
        || (to - from >= 3 && name.closeness() == Closeness.EXACT && isFiller(to, end));
  }

  private boolean isFiller(int from, int to) {
    return wordsAt(from).stream()
        .anyMatch(hit -> hit.meaning() instanceof Filler && hit.to() == to);
  }

  private int readNumberWord(int from) {
    NumberWords.Spelled number = numberWords.at(from).orElse(null);
    BigDecimal value = number == null ? null : number.values().iterator().next();
    if (number == null
        || value == null
        || value.scale() != 0
        || value.signum() <= 0
        || value.precision() > 4) {
      return from;
    }
    add(
        from,
        number.to(),
        value.intValue(),
        value.precision() == 2 ? 1 : value.precision(),
        List.of());
    return number.to();
  }

  private List<Hit<DateWord>> wordsAt(int from) {
    if (from >= letters.size() || letters.isDigit(from)) {
      return List.of();
    }
    UnicodeScript script = letters.scriptAt(from);
    boolean isEnglish = depth == DateReader.Depth.ENGLISH && script == UnicodeScript.LATIN;
    Lexicon<DateWord> words = isEnglish ? DateWords.ENGLISH : DateWords.BY_SCRIPT.at(letters, from);
    return words.at(letters, from);
  }

  private void add(int from, int to, int value, int digits, List<MonthName> months) {
    int start = era == null ? letters.start(from) : eraStart;
    if (link == Link.NONE || start - gapStart > LONGEST_GAP) {
      endChain();
    }
    String gap =
        chain.isEmpty() ? "" : letters.text().substring(gapStart, Math.max(gapStart, start));
    // Sanskrit ends a month with a colon, and Swedish has "4:e".
    String marks = followsName() || link == Link.FILLERS ? ";|\t" : ":;|\t";
    if (Gaps.hasAnyOf(gap, marks)) {
      endChain();
    }
    // As in "marzo del 2026".
    link = link == Link.SHORT_WORD && digits == 4 && followsName() ? Link.FILLERS : link;
    chain.add(new DateField(start, letters.end(to), value, digits, months, era, gap, link));
    gapStart = letters.end(to);
    link = Link.PUNCTUATION;
    era = null;
  }

  private boolean followsName() {
    return !chain.isEmpty() && chain.get(chain.size() - 1).isName();
  }

  private void endChain() {
    if (!chain.isEmpty()) {
      sink.accept(chain);
      chain = new ArrayList<>();
    }
    link = Link.NONE;
  }
}
