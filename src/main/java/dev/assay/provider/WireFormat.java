package dev.assay.provider;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.wire.http.Address;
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

  /** Where a streamed call goes. */
  default Address streamAddress(Address base, String model) {
    return base.resolve(route(model));
  }

  /** Makes a body that {@link #write} gave ask for a stream. */
  default void askForStream(ObjectNode body) {
    body.put("stream", true);
  }

  /** A reader for the events of one stream. */
  Assembler assembler(Pieces pieces);

  /** A variant of this format, if the error asks for another spelling of the same request. */
  default Optional<WireFormat> adaptedTo(ServerError error) {
    return Optional.empty();
  }
}
