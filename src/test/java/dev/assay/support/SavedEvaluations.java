package dev.assay.support;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** Saved evaluations of any size, in the first format version. */
public final class SavedEvaluations {
  private SavedEvaluations() {}

  /** Repeats the sample's first row. With no indentation, a byte of it costs the most heap. */
  public static Path write(Path file, int rows) throws IOException {
    ObjectNode sample =
        (ObjectNode)
            Json.read(Files.readString(Path.of("src/test/resources/formats/evaluation-1.json")));
    JsonNode row = sample.at("/rows/0");
    sample.putPOJO(
        "rows",
        IntStream.range(0, rows)
            .mapToObj(id -> row.<ObjectNode>deepCopy().put("id", "row " + id))
            .iterator());
    Json.writer().writeValue(file.toFile(), sample);
    return file;
  }
}
