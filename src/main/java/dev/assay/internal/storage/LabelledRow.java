package dev.assay.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Input;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A text with the value that it should give, from the user's file. */
public record LabelledRow(String id, Input input, JsonNode expected, String place) {
  /** The rows of an evaluation: at least one, and no id twice. */
  public static List<LabelledRow> readAll(Path file) throws IOException {
    Map<String, LabelledRow> rows = new LinkedHashMap<>();
    for (Stored line : RowFile.read(file)) {
      LabelledRow row = of(line);
      LabelledRow earlier = rows.putIfAbsent(row.id, row);
      if (earlier != null) {
        throw line.error("the id " + Json.quote(row.id) + " is already used at " + earlier.place);
      }
    }
    if (rows.isEmpty()) {
      throw new IOException(file + " has no rows");
    }
    return List.copyOf(rows.values());
  }

  public static LabelledRow of(Stored line) throws IOException {
    String id =
        line.get(
                "id",
                json -> json.isTextual() || json.isIntegralNumber(),
                "a string or a whole number")
            .asText();
    Input input = Input.of(line.text("text")).withId(id);
    return new LabelledRow(
        id,
        line.optionalText("context").map(input::withContext).orElse(input),
        line.value("expected"),
        line.place());
  }

  /** What makes two inputs the same question. */
  public static List<String> keyOf(Input input) {
    return List.of(input.text(), input.context().orElse(""));
  }

  boolean replaces(LabelledRow older) {
    return id.equals(older.id) || keyOf(input).equals(keyOf(older.input));
  }

  /** One line. Written as bytes, half a surrogate pair is escaped, and so survives. */
  String toJson() throws IOException {
    ObjectNode json = Json.object().put("id", id).put("text", input.text());
    input.context().ifPresent(context -> json.put("context", context));
    return new String(Json.bytes(json.set("expected", expected)), UTF_8);
  }
}
