package dev.assay.provider;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/**
 * Puts the events of one stream together as the response that the API gives without streaming, so
 * that one reader decides on stop reasons, usage and replay either way.
 */
interface Assembler {
  /** Takes an event that is no error, and says whether more may follow. */
  boolean add(JsonNode event);

  /** The response, unless the server has yet to say that the model has finished. */
  Optional<JsonNode> response();

  /** The event in the layout that an error has in a whole response, if it holds one. */
  default JsonNode asError(JsonNode event) {
    return event;
  }

  /** Whether each line is an event, in place of server-sent events. */
  default boolean readsJsonLines() {
    return false;
  }
}
