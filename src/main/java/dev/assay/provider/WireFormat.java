package dev.assay.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How one API spells a request and a reply. An implementation is immutable and does no I/O. */
interface WireFormat {
  /** The path of the call, below the base URL. */
  List<String> route(String model);

  /** The headers that the API demands, apart from the key. */
  default Map<String, String> headers(Tuning tuning) {
    return Map.of();
  }

  ObjectNode write(Call call);

  /** Reads a successful response, or nothing if it is not of this format. */
  Optional<Reply> read(JsonNode response) throws ProviderException;

  /** A variant of this format, if the error asks for another spelling of the same request. */
  default Optional<WireFormat> adaptedTo(ServerError error) {
    return Optional.empty();
  }
}
