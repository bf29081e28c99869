package dev.assay.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Input;
import dev.assay.internal.support.json.Json;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An input with the value that it should give, from the user's file. */
public record LabelledRow(String id, Input input, JsonNode expected, String place) {
  /** What makes two inputs the same question. */
  public static List<String> keyOf(Input input) {
    return List.of(input.text(), input.context().orElse(""));
  }

  static String idOf(Stored line) throws IOException {
    return line.get(
            "id", json -> json.isTextual() || json.isIntegralNumber(), "a string or a whole number")
        .asText();
  }

  /** A row that only names a file is known by its id alone, so that no file need be read. */
  boolean replaces(Stored older) throws IOException {
    String context = older.optionalText("context").orElse("");
    return id.equals(idOf(older))
        || (older.has("text") && keyOf(input).equals(List.of(older.text("text"), context)));
  }

  /**
   * One line. Written as bytes, half a surrogate pair is escaped, and so survives.
   *
   * @param document what the text was read from, if anything
   */
  String toJson(Path rows, @Nullable Path document) throws IOException {
    ObjectNode json = Json.object().put("id", id);
    if (document != null) {
      json.put("file", relative(document.toAbsolutePath().normalize(), rows.normalize()));
    }
    json.put("text", input.text());
    input.context().ifPresent(context -> json.put("context", context));
    return new String(Json.bytes(json.set("expected", expected)), UTF_8);
  }

  /** No relative path leads to another drive. */
  private static String relative(Path document, Path rows) {
    Path folder = requireNonNull(rows.getParent());
    Path path = document.getRoot().equals(rows.getRoot()) ? folder.relativize(document) : document;
    return path.toString().replace(File.separatorChar, '/');
  }
}
