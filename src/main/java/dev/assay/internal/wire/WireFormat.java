package dev.assay.internal.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import java.util.List;
import java.util.Map;
import java.util.Optional;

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
  Optional<Reply> read(JsonNode response) throws ProviderException;

  /** A reader for the events of one stream. */
  Assembler assembler();

  /** A variant of this format, if the error asks for another spelling of the same request. */
  default Optional<WireFormat> adaptedTo(ServerError error) {
    return Optional.empty();
  }
}
