package dev.assay.internal.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** How one API spells a request and a reply. An implementation is immutable and does no I/O. */
public interface WireFormat {
  String BEARER = "authorization";

  /** The path of the call, below the base URL. */
  List<String> route(ApiCall call);

  default Map<String, String> query(ApiCall call) {
    return Map.of();
  }

  /** The header that carries the key. */
  default String keyHeader() {
    return BEARER;
  }

  /** The headers that the API demands, apart from the key. */
  default Map<String, String> headers(ModelOptions options) {
    return Map.of();
  }

  ObjectNode write(ApiCall call);

  /** Reads a successful response, or nothing if it is not of this format. */
  Optional<Reply> read(JsonNode response, ApiCall call) throws ProviderException;

  /** A reader for the events of one stream. */
  Assembler assembler();

  /** The change to this request that the error asks for, if it asks for one. */
  default Optional<Adjustment> adjustmentFor(ServerError error, ApiCall call) {
    return Optional.empty();
  }

  /** What to ask about the model first, if the server would take this call and get it wrong. */
  default Optional<ModelCheck> checkBefore(ApiCall call) {
    return Optional.empty();
  }

  /**
   * A question to a server about its model.
   *
   * @param route what takes the place of the last segment of the call's own
   * @param failure what to tell the user if the answer does not pass
   */
  record ModelCheck(String route, JsonNode body, Predicate<JsonNode> passes, String failure) {}
}
