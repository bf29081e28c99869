package dev.assay.internal.evidence.numbers;

import java.util.BitSet;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts the digits of a plain text into figures, leaving out what is a piece of something else. */
final class Figures {
  /** Digits with any marks among them that hold a number together. */
  private static final Pattern RUN =
      Pattern.compile(
          "(?=[.0-9])(?:(?<![\\p{L}\\p{M}\\p{N}.,/])\\.)?[0-9]"
              + "(?:[0-9]|[.,'٫](?=[0-9])|\\u00A0(?=[0-9]{3}(?![0-9])))*+");

  /** A further group after an ordinary space, which may as well be a number of its own. */
  private static final Pattern LOOSE_GROUP =
      Pattern.compile("(?:[ ，][0-9]{3}|\\u00A0[0-9]{2})(?![0-9])(?:[.,][0-9]++)?+");

  private static final Pattern ZERO_LED_GROUP =
      Pattern.compile("(?<=(?<![0-9.,])[1-9][0-9]{0,2}|[0-9] [0-9]{3}) 0[0-9]{2}(?![0-9])");

  private static final int MOST_LOOSE_GROUPS = 5;

  private static final Pattern DATE =
      Pattern.compile(
          "(?=[0-9])(?<![0-9.,])(?:(?<first>[0-9]{1,2}([-/])[0-9]{1,2}\\2)[0-9]{4}"
              + "|[0-9]{4}(?<last>([-/])[0-9]{1,2}\\4[0-9]{1,2}))(?![0-9])");

  private static final Pattern YEAR = Pattern.compile("(?<![0-9])[12][0-9]{3}(?![0-9])");
  private static final Pattern CELL_BEFORE = Pattern.compile("(?:,-?|[-/][0-9]{1,2}[-/])\\z");
  private static final Pattern CELL_AFTER = Pattern.compile(",[^\\s\\h]");

  private final String text;
  private final Consumer<Figure> sink;
  private final BitSet daysAndMonths = new BitSet();
  private final long commasInHeading;

  private Figures(String text, Consumer<Figure> sink) {
    this.text = text;
    this.sink = sink;
    String heading = text.substring(0, Math.max(0, text.indexOf('\n')));
    this.commasInHeading = heading.contains(", ") ? 0 : commasIn(heading);
    for (Matcher date = DATE.matcher(text); date.find(); ) {
      String part = date.group("first") != null ? "first" : "last";
      daysAndMonths.set(date.start(part), date.end(part));
    }
  }

  /** Gives the figures in the order of the text. Some overlap, where it can be cut in two ways. */
  static void scan(String text, Consumer<Figure> sink) {
    Figures figures = new Figures(text, sink);
    for (Matcher run = RUN.matcher(text); run.find(); ) {
      figures.readRun(run.start(), run.end());
    }
  }

  /** The figure that starts at an offset, if one does. */
  static Optional<Figure> at(String text, int start) {
    Matcher run = RUN.matcher(text).region(start, text.length());
    return run.lookingAt() ? Figure.of(text, start, run.end(), false) : Optional.empty();
  }

  private void readRun(int start, int end) {
    if (matchesAt(ZERO_LED_GROUP, start - 1)) {
      return;
    }
    readLooseGroups(start, end);
    if (matchesAt(ZERO_LED_GROUP, end)) {
      return;
    }
    boolean isOneNumber = emit(start, end, false);
    String run = text.substring(start, end);
    if (!isOneNumber && run.indexOf('\u00A0') >= 0) {
      split(start, end, '\u00A0');
    } else if (run.indexOf(',') >= 0 && (!isOneNumber || isInRow(start, end))) {
      split(start, end, ',');
    } else if (!isOneNumber) {
      readYear(start, end);
    }
  }

  private void readLooseGroups(int start, int end) {
    if (end - start > 3 || end == text.length() || " ，\u00A0".indexOf(text.charAt(end)) < 0) {
      return;
    }
    Matcher group = LOOSE_GROUP.matcher(text);
    int to = end;
    for (int i = 0; i < MOST_LOOSE_GROUPS && group.region(to, text.length()).lookingAt(); i++) {
      to = group.end();
      if (!matchesAt(ZERO_LED_GROUP, to)) {
        emit(start, to, matchesAt(LOOSE_GROUP, to));
      }
    }
  }

  private void split(int start, int end, char separator) {
    for (int from = start, to = start; to <= end; to++) {
      if (to == end || text.charAt(to) == separator) {
        if (!emit(from, to, false)) {
          readYear(from, to);
        }
        from = to + 1;
      }
    }
  }

  /** Of 4.3.2026, only the year is a number in its own right. */
  private void readYear(int start, int end) {
    for (Matcher year = YEAR.matcher(text).region(start, end); year.find(); ) {
      emit(year.start(), year.end(), true);
    }
  }

  private boolean emit(int start, int end, boolean weak) {
    Optional<Figure> figure = Figure.of(text, start, end, weak);
    if (!daysAndMonths.get(start)) {
      figure.ifPresent(sink);
    }
    return figure.isPresent();
  }

  /** In a row of comma-separated values, a comma between digits may as well end a cell. */
  private boolean isInRow(int start, int end) {
    if (CELL_BEFORE.matcher(text).region(Math.max(0, start - 4), start).find()
        || matchesAt(CELL_AFTER, end)) {
      return true;
    }
    boolean isWholeLine =
        (start == 0 || text.charAt(start - 1) == '\n')
            && (end == text.length() || text.charAt(end) == '\n' || text.charAt(end) == '\r');
    String run = text.substring(start, end);
    long commas = commasIn(run);
    return isWholeLine
        && ((start > 0 && commas == commasInHeading) || (commas > 1 && !run.contains(",0")));
  }

  private static long commasIn(String line) {
    return line.chars().filter(c -> c == ',').count();
  }

  private boolean matchesAt(Pattern pattern, int offset) {
    return offset >= 0
        && offset + 1 < text.length()
        && " ,，\u00A0".indexOf(text.charAt(offset)) >= 0
        && pattern
            .matcher(text)
            .useTransparentBounds(true)
            .region(offset, text.length())
            .lookingAt();
  }
}
