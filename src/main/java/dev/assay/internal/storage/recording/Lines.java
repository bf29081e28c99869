package dev.assay.internal.storage.recording;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.assay.internal.storage.Stored;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.util.stream.Stream;

/** Text stored as a list of its lines, so that a diff shows only the line that changed. */
final class Lines {
  private Lines() {}

  static ArrayNode write(String text) {
    ArrayNode lines = Json.array();
    Stream.of(text.split("\n", -1)).forEach(lines::add);
    return lines;
  }

  static String read(Stored parent, String key) throws IOException {
    return String.join("\n", parent.texts(key));
  }
}
