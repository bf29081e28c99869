package dev.assay.internal.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Files in UTF-8 that hold one JSON object on each line. */
public final class JsonLines {
  private JsonLines() {}

  /**
   * The objects of a file. Byte order marks, blank lines and any kind of line ending are fine.
   *
   * @throws IOException if the file cannot be read; for a bad line, it names the line and the cause
   */
  public static List<Stored> read(Path file) throws IOException {
    List<Stored> objects = new ArrayList<>();
    // Lines are split as bytes and then decoded, so that a bad byte is reported with its line.
    List<String> lines = Files.readAllLines(file, ISO_8859_1);
    for (int i = 0; i < lines.size(); i++) {
      String place = file + ", line " + (i + 1);
      String line = Stored.decode(lines.get(i).getBytes(ISO_8859_1), place);
      if (!line.isBlank()) {
        objects.add(Stored.parse(line, place));
      }
    }
    return objects;
  }
}
