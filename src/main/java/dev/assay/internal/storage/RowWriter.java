package dev.assay.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Adds to a file of labelled rows, in turn with other threads and processes. */
public final class RowWriter {
  /** A file lock belongs to the whole process. Copies of this class in other loaders share this. */
  private static final Object TURN = "dev.assay.internal.storage.RowWriter";

  private record Version(long size, FileTime modified, @Nullable Object key) {
    static Version of(Path file) throws IOException {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      return new Version(now.size(), now.lastModifiedTime(), now.fileKey());
    }
  }

  private final Path file;

  /** The file as this writer last left it, if that was as JSON Lines. */
  private @Nullable Version appendable;

  /** Hashes of the ids and texts that the file had then. A clash costs only time. */
  private final Set<Integer> taken = new HashSet<>();

  public RowWriter(Path file) {
    this.file = file.toAbsolutePath();
  }

  /**
   * Puts a row last, in the place of any that it replaces. It is on disk when this returns.
   *
   * @param document what its text was read from, if anything
   */
  public void add(LabelledRow row, @Nullable Path document) throws IOException {
    String json = row.toJson(file, document);
    Path real = file.toRealPath();
    // The file itself cannot carry the lock, since it may be replaced.
    Path lock = real.resolveSibling("." + real.getFileName() + ".lock");
    synchronized (TURN) {
      try (FileChannel locked = FileChannel.open(lock, CREATE, WRITE)) {
        locked.lock();
        boolean isNew =
            !taken.contains(row.id().hashCode()) && !taken.contains(row.input().text().hashCode());
        if (isNew && Version.of(file).equals(appendable)) {
          append(json);
        } else {
          rewrite(row, json);
        }
        remember(row.id(), row.input().text());
      }
    }
  }

  private void append(String json) throws IOException {
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      long length = out.length();
      try {
        out.seek(length);
        out.write((json + "\n").getBytes(UTF_8));
        out.getFD().sync();
      } catch (IOException e) {
        out.setLength(length);
        throw e;
      }
    }
    appendable = Version.of(file);
  }

  /** Reads the file afresh, so that what others have added stays. So do a line's own bytes. */
  private void rewrite(LabelledRow row, String json) throws IOException {
    appendable = null;
    taken.clear();
    List<String> lines = RowFile.linesOf(file);
    boolean isJsonLines = RowFile.isJsonLines(lines);
    Iterator<String> written = lines.stream().filter(line -> !line.isBlank()).iterator();
    List<String> kept = new ArrayList<>();
    for (Stored stored : RowFile.rowsOf(file, lines)) {
      String line = isJsonLines ? written.next() : new String(Json.bytes(stored.json()), UTF_8);
      if (!row.replaces(stored)) {
        kept.add(line);
        remember(LabelledRow.idOf(stored), stored.optionalText("text").orElse(""));
      }
    }
    kept.add(json);
    String content =
        isJsonLines ? String.join("\n", kept) : "[\n" + String.join(",\n", kept) + "\n]";
    DocumentFile.replace(file, out -> out.write((content + "\n").getBytes(UTF_8)), SYNC);
    forceName();
    appendable = isJsonLines ? Version.of(file) : null;
  }

  /** The new file outlasts a power cut only once its folder is on disk. */
  private void forceName() {
    try (FileChannel folder = FileChannel.open(file.toRealPath().getParent())) {
      folder.force(true);
    } catch (IOException notOnThisSystem) {
      // Windows cannot open a folder.
    }
  }

  private void remember(String id, String text) {
    taken.add(id.hashCode());
    taken.add(text.hashCode());
  }
}
