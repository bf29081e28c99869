package dev.assay.internal.storage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Input;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads a file of labelled rows once, with the documents that they name. */
public final class RowReader {
  private static final Logger LOG = LoggerFactory.getLogger(RowReader.class);

  /** These look as if they changed the input. To refuse them would break files that load today. */
  private static final List<String> UNREAD_KEYS =
      List.of("attachments", "attachment", "files", "images", "image", "deadline", "password");

  private final Path rows;
  private final Function<Path, Input> documents;

  /** For each kind of warning, what to say of each row that deserves it. */
  private final Map<String, List<String>> warnings = new LinkedHashMap<>();

  public RowReader(Path rows, Function<Path, Input> documents) {
    this.rows = rows;
    this.documents = documents;
  }

  /** At least one row, and no id twice. Each has its document's layout wherever that can be had. */
  public List<LabelledRow> forEvaluation() throws IOException {
    Map<String, String> places = new HashMap<>();
    List<LabelledRow> all = new ArrayList<>();
    for (Stored line : RowFile.read(rows)) {
      String id = LabelledRow.idOf(line);
      String earlier = places.putIfAbsent(id, line.place());
      if (earlier != null) {
        throw line.error("the id " + Json.quote(id) + " is already used at " + earlier);
      }
      all.add(row(line, namesOnlyAFile(line) ? document(line) : textAsDocument(line)));
    }
    if (all.isEmpty()) {
      throw new IOException(rows + " has no rows");
    }
    logWarnings();
    return List.copyOf(all);
  }

  /** Examples are shown as text, so a row that has its text needs no document. */
  public List<LabelledRow> forExamples() throws IOException {
    List<LabelledRow> all = new ArrayList<>();
    for (Stored line : RowFile.read(rows)) {
      all.add(row(line, Input.of(namesOnlyAFile(line) ? document(line).text() : textOf(line))));
    }
    logWarnings();
    return all;
  }

  private LabelledRow row(Stored line, Input content) throws IOException {
    for (String key : UNREAD_KEYS) {
      JsonNode value = line.json().path(key);
      if (value.isContainerNode() ? !value.isEmpty() : line.has(key)) {
        warn(
            Json.quote(key)
                + " is not read; an input is made of \"text\", \"file\" and \"context\"",
            line.place());
      }
    }
    String id = LabelledRow.idOf(line);
    Input input = content.withId(id);
    return new LabelledRow(
        id,
        line.optionalText("context").map(input::withContext).orElse(input),
        line.value("expected"),
        line.place());
  }

  private static boolean namesOnlyAFile(Stored line) {
    return line.has("file") && !line.has("text");
  }

  private static String textOf(Stored line) throws IOException {
    if (!line.json().has("text")) {
      throw line.error("\"text\" is missing, and so is \"file\"");
    }
    return line.text("text");
  }

  /** The labels were checked against the text, so the file counts only while it gives that text. */
  private Input textAsDocument(Stored line) throws IOException {
    String text = textOf(line);
    if (line.has("file")) {
      String warning = "\"text\" is read without the pages of \"file\"";
      try {
        Input document = document(line);
        if (document.text().equals(text)) {
          return document;
        }
        warn(warning, line.place() + ": the file gives another text");
      } catch (IOException e) {
        if (Thread.currentThread().isInterrupted()) {
          throw e;
        }
        warn(warning, String.valueOf(e.getMessage()));
      }
    }
    return Input.of(text);
  }

  private Input document(Stored line) throws IOException {
    String file = line.text("file");
    try {
      return documents.apply(rows.resolveSibling(file));
    } catch (RuntimeException e) {
      throw new IOException(
          "%s: the file %s of row %s cannot be read: %s"
              .formatted(
                  line.place(),
                  Json.quote(file),
                  Json.quote(LabelledRow.idOf(line)),
                  e.getMessage()),
          e);
    }
  }

  private void warn(String warning, String row) {
    warnings.computeIfAbsent(warning, unused -> new ArrayList<>()).add(row);
  }

  private void logWarnings() {
    warnings.forEach(
        (warning, places) ->
            LOG.warn(
                "{}. Rows affected: {}, the first at {}", warning, places.size(), places.get(0)));
  }
}
