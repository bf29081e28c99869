package dev.assay.internal.prompt.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.ListElement;
import java.util.Optional;

/** A schema as it is sent, with the way between its values and those of the original. */
public interface WireSchema {
  /** What goes to the server, or into the prompt. Callers must not change it. */
  ObjectNode schema();

  /**
   * Turns a reply into the original schema's form. It never fails and never drops or invents a
   * value: what does not fit is left for the check against the original schema to report.
   */
  JsonNode decode(JsonNode reply);

  /**
   * Like {@link #decode}, for a reply that was closed where it had got to. What cannot be told yet
   * is left out, and there is no value before the wrapper has one.
   */
  Optional<JsonNode> decodeUnfinished(JsonNode reply);

  /** Like {@link #decode}, unless the list stands for a map, or the schema has none there. */
  Optional<ListElement> decodeElement(ListElement element);

  /** Turns a valid value of the original schema into the reply that would give it. */
  JsonNode encode(JsonNode value);

  /** Like {@link #encode(JsonNode)}, for the answer to this text, from which some may be copied. */
  default JsonNode encode(JsonNode value, String text) {
    return encode(value);
  }

  /** False if a server that enforces {@link #schema()} could not have sent this reply. */
  boolean admits(JsonNode reply);
}
