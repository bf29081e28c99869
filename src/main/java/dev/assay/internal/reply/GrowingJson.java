package dev.assay.internal.reply;

import dev.assay.internal.schema.ListElement;
import dev.assay.internal.support.json.StrictParser;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;

/**
 * One JSON object or array as it arrives, each character looked at once. It follows the structure
 * alone, and leaves the values to the parser. At a syntax error it stops for good.
 */
public final class GrowingJson {
  private enum Next {
    VALUE,
    KEY,
    COLON,
    COMMA,
    REST_OF_KEY,
    REST_OF_STRING,
    REST_OF_WORD,
    NOTHING
  }

  /** An object or an array that is not closed yet. */
  private static final class Open {
    final char closer;
    String key = "";
    int values;
    int valueStart;

    Open(char closer) {
      this.closer = closer;
    }
  }

  private static final int HEX_DIGITS = 4;

  private final StrictParser parser;
  private final Consumer<ListElement> elements;
  private final Deque<Open> open = new ArrayDeque<>();

  /** What has come, less the space between tokens. */
  private final StringBuilder text = new StringBuilder();

  /** Up to here, the text needs only closing to be JSON. */
  private int settled;

  private Next next = Next.VALUE;
  private int openArrays;
  private int stringStart;
  private boolean afterBackslash;
  private int hexDigitsLeft;
  private int codeUnit;
  private boolean inFigure;

  /** Hands each element of an outermost list to the consumer as it ends. */
  public GrowingJson(StrictParser parser, Consumer<ListElement> elements) {
    this.parser = parser;
    this.elements = elements;
  }

  public void append(String piece) {
    try {
      for (int i = 0; i < piece.length() && next != Next.NOTHING; i++) {
        read(piece.charAt(i));
      }
    } catch (StrictParser.Unreadable e) {
      breakOff();
    }
  }

  /** How much {@link #closed()} would hold; 0 after a syntax error. */
  public int settledLength() {
    return settled;
  }

  public boolean isWhole() {
    return settled > 0 && open.isEmpty();
  }

  /** What has come so far, with everything closed. A number that may go on is not in it. */
  public String closed() {
    StringBuilder json = new StringBuilder(settled + open.size() + 1).append(text, 0, settled);
    if (next == Next.REST_OF_STRING && settled > stringStart) {
      json.append('"');
    }
    open.descendingIterator().forEachRemaining(holder -> json.append(holder.closer));
    return json.toString();
  }

  private void read(char c) throws StrictParser.Unreadable {
    if (next == Next.REST_OF_KEY || next == Next.REST_OF_STRING) {
      readInString(c);
      return;
    }
    boolean space = c == ' ' || c == '\n' || c == '\r' || c == '\t';
    if (next == Next.REST_OF_WORD) {
      if (!space && c != ',' && c != ']' && c != '}') {
        text.append(c);
        return;
      }
      endValue();
    }
    if (!space) {
      text.append(c);
      readToken(c);
    }
  }

  private void readToken(char c) throws StrictParser.Unreadable {
    if (!open.isEmpty() && c == open.getLast().closer && (next == Next.COMMA || wasJustOpened())) {
      open.removeLast();
      openArrays -= c == ']' ? 1 : 0;
      endValue();
    } else if (next == Next.VALUE) {
      beginValue(c);
    } else if (next == Next.KEY && c == '"') {
      beginString(Next.REST_OF_KEY);
    } else if (next == Next.COLON && c == ':') {
      next = Next.VALUE;
    } else if (next == Next.COMMA && c == ',') {
      next = open.getLast().closer == ']' ? Next.VALUE : Next.KEY;
    } else {
      breakOff();
    }
  }

  private boolean wasJustOpened() {
    char before = text.charAt(text.length() - 2);
    return before == '[' || before == '{';
  }

  private void beginValue(char c) {
    if (!open.isEmpty()) {
      open.getLast().valueStart = text.length() - 1;
    }
    if ((c == '{' || c == '[') && open.size() < parser.maxNesting()) {
      open.add(new Open(c == '[' ? ']' : '}'));
      openArrays += c == '[' ? 1 : 0;
      next = c == '[' ? Next.VALUE : Next.KEY;
      settled = text.length();
    } else if (c == '"') {
      beginString(Next.REST_OF_STRING);
    } else if (c == '-' || Character.isLetterOrDigit(c)) {
      next = Next.REST_OF_WORD;
    } else {
      breakOff();
    }
  }

  private void beginString(Next kind) {
    next = kind;
    stringStart = text.length() - 1;
    inFigure = false;
  }

  private void readInString(char c) throws StrictParser.Unreadable {
    text.append(c);
    if (hexDigitsLeft > 0) {
      codeUnit = codeUnit * 16 + Character.digit(c, 16);
      if (--hexDigitsLeft == 0) {
        settleAfter((char) codeUnit);
      }
    } else if (afterBackslash) {
      afterBackslash = false;
      codeUnit = 0;
      if (c == 'u') {
        hexDigitsLeft = HEX_DIGITS;
      } else {
        settleAfter(c == 'n' ? '\n' : ' ');
      }
    } else if (c == '\\') {
      afterBackslash = true;
    } else if (c != '"') {
      settleAfter(c);
    } else if (next == Next.REST_OF_STRING) {
      endValue();
    } else {
      if (openArrays == 0) {
        open.getLast().key = parser.parse(text.substring(stringStart)).asText();
      }
      next = Next.COLON;
    }
  }

  /** Amounts and dates are written in strings too, so digits wait for the word that follows. */
  private void settleAfter(char c) {
    inFigure = Character.isDigit(c) || (inFigure && !Character.isLetter(c) && c != '\n');
    if (next == Next.REST_OF_STRING && !inFigure && !Character.isHighSurrogate(c)) {
      settled = text.length();
    }
  }

  private void endValue() throws StrictParser.Unreadable {
    settled = text.length();
    if (open.isEmpty()) {
      next = Next.NOTHING;
      return;
    }
    next = Next.COMMA;
    Open holder = open.getLast();
    if (holder.closer == ']' && openArrays == 1) {
      List<String> keys = open.stream().limit(open.size() - 1L).map(object -> object.key).toList();
      elements.accept(
          new ListElement(keys, holder.values++, parser.parse(text.substring(holder.valueStart))));
    }
  }

  private void breakOff() {
    next = Next.NOTHING;
    settled = 0;
  }
}
