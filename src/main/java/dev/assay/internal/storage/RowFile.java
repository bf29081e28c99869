package dev.assay.internal.storage;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A user's file of JSON objects in UTF-8: one on each line, indented in turn, or in one array. */
public final class RowFile {
  private RowFile() {}

  /**
   * The objects of a file. Byte order marks, blank lines and any kind of line ending are fine.
   *
   * @throws IOException if the file cannot be read; for a bad row, it names the line and the cause
   */
  public static List<Stored> read(Path file) throws IOException {
    return rowsOf(file, linesOf(file));
  }

  static List<Stored> rowsOf(Path file, List<String> lines) throws IOException {
    return isJsonLines(lines) ? jsonLines(file, lines) : acrossLines(file, lines);
  }

  static boolean isJsonLines(List<String> lines) {
    String first = lines.stream().filter(line -> !line.isBlank()).findFirst().orElse("");
    return !first.strip().startsWith("[") && !first.strip().equals("{");
  }

  /** Lines are split as bytes and then decoded, so that a bad byte is reported with its line. */
  static List<String> linesOf(Path file) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String bytes : Files.readAllLines(file, ISO_8859_1)) {
      lines.add(decode(bytes, file + ", line " + (lines.size() + 1)));
    }
    return lines;
  }

  private static String decode(String bytes, String place) throws IOException {
    try {
      String line = UTF_8.newDecoder().decode(ISO_8859_1.encode(bytes)).toString();
      if (line.contains("\0")) { // as UTF-16 has between Latin letters
        throw new CharacterCodingException();
      }
      return line.startsWith(JsonInput.BYTE_ORDER_MARK) ? line.substring(1) : line;
    } catch (CharacterCodingException e) {
      throw JsonInput.notUtf8(place, e);
    }
  }

  private static List<Stored> jsonLines(Path file, List<String> lines) throws IOException {
    List<Stored> rows = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      if (!lines.get(i).isBlank()) {
        rows.add(Stored.parse(lines.get(i), file + ", line " + (i + 1)));
      }
    }
    return rows;
  }

  private static List<Stored> acrossLines(Path file, List<String> lines) throws IOException {
    List<Stored> rows = new ArrayList<>();
    try (JsonParser parser = JsonInput.open(new StringReader(String.join("\n", lines)))) {
      if (parser.isExpectedStartArrayToken()) {
        parser.nextToken();
      }
      while (parser.hasCurrentToken() && !parser.hasToken(JsonToken.END_ARRAY)) {
        int line = parser.currentTokenLocation().getLineNr();
        String place = file + ", line " + line + ", row " + (rows.size() + 1);
        rows.add(Stored.of(JsonInput.take(parser), place));
      }
      parser.nextToken();
      JsonInput.requireEnd(parser);
    } catch (JsonProcessingException e) {
      throw JsonInput.notJson(JsonInput.lineOf(file.toString(), e), e);
    }
    return rows;
  }
}
