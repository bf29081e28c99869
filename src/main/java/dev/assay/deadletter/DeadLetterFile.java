package dev.assay.deadletter;

import static java.util.Objects.requireNonNull;

import dev.assay.DeadLetter;
import dev.assay.DeadLetterSink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Dead letters in a JSON Lines file that only its owner can read.
 *
 * <pre>{@code
 * Extractor<Invoice> kept = invoices.withDeadLetters(DeadLetterFile.open(file));
 *
 * try (Stream<DeadLetter> letters = DeadLetterFile.read(file)) {
 *   letters.map(DeadLetter::input).map(better::extract).forEach(this::store);
 * }
 * }</pre>
 *
 * <p>Any number of threads, instances and processes may write to one file. It is open only during a
 * write, so there is nothing to close, and it may be renamed at any time: the next letter starts a
 * new one.
 */
public final class DeadLetterFile implements DeadLetterSink {
  private static final Logger LOG = LoggerFactory.getLogger(DeadLetterFile.class);

  private final Path file;

  private DeadLetterFile(Path file) {
    this.file = file;
  }

  /**
   * A sink that appends to this file. The file and its folders are created if need be, and one that
   * exists is closed to all but its owner.
   *
   * @throws IOException if it cannot be written, so that this shows before any letter is at stake
   */
  public static DeadLetterFile open(Path file) throws IOException {
    Path absolute = file.toAbsolutePath();
    SharedFile.create(absolute);
    return new DeadLetterFile(absolute);
  }

  /**
   * Returns once the letter has been forced to disk. An interrupt does not stop it, and stays set.
   */
  @Override
  public void write(DeadLetter letter) throws IOException {
    SharedFile.appendLine(file, letter.toJson());
  }

  /** Like {@link #read(Path, LongConsumer)}, with a warning in the log for each torn line. */
  public static Stream<DeadLetter> read(Path file) throws IOException {
    return read(
        file,
        line -> LOG.warn("{}, line {}: passed over a dead letter that was cut off", file, line));
  }

  /**
   * The letters that the file holds now, oldest first, read as they are asked for. Letters that are
   * added later are left out, so a replay that fails into the same file still ends. Close the
   * stream.
   *
   * <p>Byte order marks, blank lines and any kind of line ending are fine. A line with any other
   * fault hides no letter behind it: at its end, or when it is closed sooner, the stream throws an
   * {@link UncheckedIOException} that names the first such line and the cause.
   *
   * @param onTornLine is given the number, from 1, of each line whose writer died or ran out of
   *     space halfway; such a letter was never acknowledged
   * @throws IOException if the file is missing or cannot be opened
   */
  public static Stream<DeadLetter> read(Path file, LongConsumer onTornLine) throws IOException {
    requireNonNull(onTornLine, "onTornLine");
    return new LetterLines(file, SharedFile.snapshot(file), onTornLine).stream();
  }

  @Override
  public String toString() {
    return "DeadLetterFile[" + file + "]";
  }
}
