package dev.assay.internal.evidence;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Input;
import dev.assay.Span;
import dev.assay.internal.document.Layout;
import dev.assay.internal.evidence.dates.DateReader;
import dev.assay.internal.evidence.dates.DateReader.Depth;
import dev.assay.internal.evidence.numbers.Currencies;
import dev.assay.internal.evidence.numbers.NumberReader;
import dev.assay.internal.evidence.numbers.NumberWords;
import dev.assay.internal.evidence.texts.Lazy;
import dev.assay.internal.evidence.texts.Letters;
import dev.assay.internal.evidence.texts.Matches;
import dev.assay.internal.evidence.texts.PlainText;
import dev.assay.internal.evidence.texts.Readings;
import dev.assay.internal.evidence.texts.Texts;
import dev.assay.internal.support.Search;
import java.math.BigDecimal;
import java.time.temporal.TemporalAccessor;
import java.util.AbstractList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A text, and the texts, numbers and dates that it holds. It is read for a kind of value when one
 * is first looked for, and with more of the locale data only when one is not found. Not
 * thread-safe.
 */
public final class Source {
  private final String text;
  private final SpanFactory spans;
  private final Lazy<PlainText> plain;
  private final Lazy<Letters> letters;
  private final Lazy<Optional<ScannedText>> scanned;
  private final Lazy<Texts> texts = new Lazy<>(() -> new Texts(letters()));
  private final Map<NumberReader.Depth, Readings<BigDecimal>> numbers =
      new EnumMap<>(NumberReader.Depth.class);
  private final Lazy<int[]> lineEnds;
  private final Map<Depth, Readings<TemporalAccessor>> dates = new EnumMap<>(Depth.class);
  private final Map<List<Object>, Matches> known = new HashMap<>();

  public Source(String text, SpanFactory spans) {
    this(text, Layout.NONE, spans, false);
  }

  /** A source that allows for slips where OCR read the input. */
  public Source(Input input, SpanFactory spans) {
    this(input.text(), Layout.of(input), spans, false);
  }

  private Source(String text, Layout document, SpanFactory spans, boolean interruptible) {
    this.text = text;
    this.spans = spans;
    this.plain = new Lazy<>(() -> new PlainText(text));
    this.letters = new Lazy<>(() -> new Letters(plain.get().text(), interruptible));
    this.scanned = new Lazy<>(() -> ScannedText.of(text, plain.get(), document, interruptible));
    this.lineEnds =
        new Lazy<>(
            () -> IntStream.range(0, text.length()).filter(i -> text.charAt(i) == '\n').toArray());
  }

  /**
   * A source whose searches throw {@link Letters.Interrupted} when their thread is interrupted.
   *
   * @param whole the input that the text is, or is taken from
   */
  public static Source interruptible(String text, Input whole, SpanFactory spans) {
    return new Source(text, Layout.of(whole), spans, true);
  }

  public String text() {
    return text;
  }

  public Span span(int start, int end) {
    return spans.span(text, start, end, 0);
  }

  /** A source of its own for a stretch of this one. */
  public Source from(int start) {
    return new Source(text.substring(start), spans);
  }

  /** Every place that holds a value whose schema is not at hand. Only scalars have places. */
  public List<Span> placesOf(JsonNode value) {
    Matches matches =
        value.isNumber() || value.isTextual()
            ? matchesOf(value, Leaf.Kind.guess(value))
            : new Matches();
    return new AbstractList<>() {
      @Override
      public Span get(int index) {
        return spanOf(matches, Objects.checkIndex(index, size()));
      }

      @Override
      public int size() {
        return matches.size();
      }
    };
  }

  /** The line, or the lines, on which a place lies. */
  public Span lineAround(Span place) {
    int[] ends = lineEnds.get();
    int first = Search.first(ends.length, i -> ends[i] >= place.start());
    int last = Search.first(ends.length, i -> ends[i] >= place.end());
    return span(
        first == 0 ? 0 : ends[first - 1] + 1, last == ends.length ? text.length() : ends[last]);
  }

  /** Whether the text holds the value. That may take less reading than to find every place. */
  public boolean holds(Leaf leaf) {
    letters().stopIfInterrupted();
    boolean isEnglishDate =
        leaf.kind().isDate()
            && Leaf.dateOf(leaf.value())
                .filter(date -> !dates(Depth.ENGLISH).of(date).isEmpty())
                .isPresent();
    return isEnglishDate || !matchesOf(leaf).isEmpty();
  }

  /** The stretches of the plain text that hold the value. */
  Matches matchesOf(Leaf leaf) {
    return matchesOf(leaf.value(), leaf.kind());
  }

  Matches matchesOf(JsonNode value, Leaf.Kind kind) {
    return known.computeIfAbsent(List.of(kind, value), unused -> search(value, kind));
  }

  Span spanOf(Matches matches, int index) {
    PlainText offsets = plain.get();
    return spans.span(
        text,
        offsets.originalOffset(matches.start(index)),
        offsets.originalOffset(matches.end(index)),
        matches.size() - 1);
  }

  /** The text as it was written, between two offsets of the plain text. */
  String original(int start, int end) {
    return text.substring(plain.get().originalOffset(start), plain.get().originalOffset(end));
  }

  /** The number of the line that has an offset of the plain text. */
  int lineOf(int offset) {
    int[] ends = lineEnds.get();
    int original = plain.get().originalOffset(offset);
    return Search.first(ends.length, i -> ends[i] >= original);
  }

  Letters letters() {
    return letters.get();
  }

  Texts texts() {
    return texts.get();
  }

  /** The numbers in figures and in English words. */
  Readings<BigDecimal> numbers() {
    return numbers(NumberReader.Depth.USUAL);
  }

  private Readings<BigDecimal> numbers(NumberReader.Depth depth) {
    return numbers.computeIfAbsent(depth, unused -> NumberReader.read(figures(), depth));
  }

  Readings<TemporalAccessor> dates(Depth depth) {
    return dates.computeIfAbsent(depth, unused -> DateReader.read(figures(), depth));
  }

  private Matches search(JsonNode value, Leaf.Kind kind) {
    return switch (kind) {
      case TEXT -> orMisread(findText(value), value.asText());
      case NUMBER -> findNumber(value.decimalValue());
      case DATE, DATE_TIME, PARTIAL_DATE ->
          Leaf.dateOf(value).map(this::findDate).orElseGet(Matches::new);
      case CURRENCY -> new Currencies(letters(), texts()).find(value.asText());
    };
  }

  /** A schema may have a date or a currency in a string, and not say so. */
  private Matches findText(JsonNode value) {
    Matches found = texts().find(value.asText());
    if (!found.isEmpty()) {
      return found;
    }
    return Currencies.isCode(value.asText())
        ? search(value, Leaf.Kind.CURRENCY)
        : value.asText().length() <= "2026-03-04".length() ? search(value, Leaf.Kind.DATE) : found;
  }

  private Matches orMisread(Matches exact, String value) {
    return exact.isEmpty()
        ? scanned.get().map(scan -> scan.findMisread(value)).orElse(exact)
        : exact;
  }

  private Letters figures() {
    return scanned.get().map(ScannedText::figures).orElseGet(this::letters);
  }

  private Matches findNumber(BigDecimal number) {
    Matches found = numbers().of(number);
    NumberReader.Depth deeper =
        number.signum() < 0 ? NumberReader.Depth.EVERY_SIGN : NumberReader.Depth.EVERY_LANGUAGE;
    return found.isEmpty() ? numbers(deeper).of(number) : found;
  }

  private Matches findDate(TemporalAccessor date) {
    Matches found = dates(Depth.ENGLISH).of(date).and(dates(Depth.EVERY_LANGUAGE).of(date));
    return found.isEmpty() && NumberWords.HAS_ICU ? dates(Depth.NUMBER_WORDS).of(date) : found;
  }
}
