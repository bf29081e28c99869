package dev.assay.internal.storage.recording;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.internal.support.json.Json;
import dev.assay.provider.Capabilities;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The file of a recording that is being made, which is complete after each call. Keeping it sorted
 * means rewriting it, so a large one is appended to instead, and is sorted when the JVM ends.
 */
final class TapeFile {
  private static final Logger LOG = LoggerFactory.getLogger(TapeFile.class);
  private static final long LARGE = 100_000;

  /** Follows the last prompt. */
  private static final byte[] END = "\n  ]\n}\n".getBytes(UTF_8);

  private final Path file;
  private final Tape tape;
  private long size;
  private boolean sortsAtExit;

  TapeFile(Path file, Capabilities capabilities) throws IOException {
    this.file = file;
    this.tape = Tape.blank(capabilities);
    rewrite();
  }

  synchronized void add(Question question, RecordedOutcome outcome) throws IOException {
    tape.add(question, outcome);
    if (size >= LARGE && isAsLeft() && willBeSorted()) {
      append(Json.bytes(Tape.entry(question, outcome)));
    } else {
      rewrite();
    }
  }

  private void rewrite() throws IOException {
    tape.write(file);
    size = Files.size(file);
  }

  /** Uses no channel, since an interrupt would close that halfway. */
  private void append(byte[] entry) throws IOException {
    ByteArrayOutputStream tail = new ByteArrayOutputStream();
    tail.write(",\n".getBytes(UTF_8));
    tail.write(entry);
    tail.write(END);
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      // Blanks come first, so that a full disk leaves the document whole.
      out.seek(size);
      out.write(" ".repeat(tail.size() - END.length).getBytes(UTF_8));
      out.seek(size - END.length);
      out.write(tail.toByteArray());
      size = out.length();
    }
  }

  /** False if the file has been deleted or replaced since, or cannot be appended to. */
  private boolean isAsLeft() {
    return file.getFileSystem().equals(FileSystems.getDefault()) && file.toFile().length() == size;
  }

  private boolean willBeSorted() {
    if (!sortsAtExit) {
      try {
        Runtime.getRuntime().addShutdownHook(new Thread(this::sort, "assay-recording"));
        sortsAtExit = true;
      } catch (IllegalStateException alreadyEnding) {
        return false;
      }
    }
    return true;
  }

  /** Sorts what the file holds, which may by now be the work of another recorder. */
  private synchronized void sort() {
    sortsAtExit = false;
    try {
      if (Files.exists(file)) {
        Tape.read(file).write(file);
      }
    } catch (IOException e) {
      LOG.warn("{} could not be sorted, and stays as it is", file, e);
    }
  }
}
