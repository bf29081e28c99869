package dev.assay.deadletter;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.async.ByteArrayFeeder;
import dev.assay.DeadLetter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** Turns the lines of a file into letters, and tells a torn line from a damaged one. */
final class LetterLines extends Spliterators.AbstractSpliterator<DeadLetter> {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(Integer.MAX_VALUE).build())
          .build();
  private static final String OPENING = "{\"format\":\"assay-dead-letter\"";
  private static final String BYTE_ORDER_MARK = new String("\uFEFF".getBytes(UTF_8), ISO_8859_1);

  private final Path file;
  private final BufferedReader lines;
  private final LongConsumer onTornLine;
  private long number;
  private @Nullable IOException firstFault;
  private long faults;

  LetterLines(Path file, InputStream bytes, LongConsumer onTornLine) {
    super(Long.MAX_VALUE, ORDERED | NONNULL);
    this.file = file;
    // Lines are split as bytes and decoded one by one: a torn line may end inside a character.
    this.lines = new BufferedReader(new InputStreamReader(bytes, ISO_8859_1));
    this.onTornLine = onTornLine;
  }

  Stream<DeadLetter> stream() {
    return StreamSupport.stream(this, false).onClose(this::close);
  }

  @Override
  public boolean tryAdvance(Consumer<? super DeadLetter> action) {
    try {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        number++;
        Optional<DeadLetter> letter =
            letterOn(
                line.startsWith(BYTE_ORDER_MARK) ? line.substring(BYTE_ORDER_MARK.length()) : line);
        if (letter.isPresent()) {
          action.accept(letter.get());
          return true;
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e.getMessage(), e);
    }
    reportFaults();
    return false;
  }

  /** Comes last, so that one damaged line hides no letter behind it. */
  private void reportFaults() {
    IOException first = firstFault;
    long more = faults - 1;
    firstFault = null;
    if (first != null) {
      throw new UncheckedIOException(
          first.getMessage()
              + (more == 0 ? "" : " (later lines that cannot be read: " + more + ")"),
          first);
    }
  }

  private Optional<DeadLetter> letterOn(String line) throws IOException {
    if (line.isBlank()) {
      return Optional.empty();
    }
    try {
      return Optional.of(
          DeadLetter.fromJson(UTF_8.newDecoder().decode(ISO_8859_1.encode(line)).toString()));
    } catch (CharacterCodingException | IllegalArgumentException e) {
      // Zeros after a bad line are the rest of it, as in UTF-16.
      if (isTorn(line) && (faults == 0 || !line.startsWith("\0"))) {
        onTornLine.accept(number);
        return Optional.empty();
      }
      String cause =
          e instanceof CharacterCodingException || line.contains("\0")
              ? "the text is not UTF-8; save the file as UTF-8"
              : e.getMessage();
      if (faults++ == 0) {
        firstFault = new IOException(file + ", line " + number + ": " + cause, e);
      }
      return Optional.empty();
    }
  }

  /** Whether the line is the start of a letter. After a power cut, zeros may stand for the rest. */
  private static boolean isTorn(String line) throws IOException {
    int length = line.length();
    while (length > 0 && line.charAt(length - 1) == '\0') {
      length--;
    }
    if (!line.regionMatches(0, OPENING, 0, Math.min(length, OPENING.length()))) {
      return false;
    }
    // This parser waits for more where another would fail, even inside an escape or a character.
    try (JsonParser parser = JSON.createNonBlockingByteArrayParser()) {
      ((ByteArrayFeeder) parser.getNonBlockingInputFeeder())
          .feedInput(line.getBytes(ISO_8859_1), 0, length);
      while (parser.nextToken() != JsonToken.NOT_AVAILABLE) {
        if (parser.getParsingContext().inRoot()) {
          return false;
        }
      }
      return true;
    } catch (JsonProcessingException e) {
      return false;
    }
  }

  private void close() {
    try {
      lines.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    reportFaults();
  }
}
