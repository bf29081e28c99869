package dev.assay.internal.wire.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.wire.ApiCall;
import dev.assay.internal.wire.ServerError;
import dev.assay.internal.wire.WireFormat;
import dev.assay.internal.wire.errors.ErrorClassifier;
import dev.assay.internal.wire.http.Address;
import dev.assay.internal.wire.http.Response;
import dev.assay.provider.ProviderException;
import dev.assay.provider.ProviderException.Kind;
import dev.assay.provider.Reply;
import dev.assay.provider.StopReason;
import java.util.Optional;

/** A request that was sent, and what came back. */
@SuppressWarnings("ArrayRecordComponent") // The bytes may be many, and are only read.
record Exchange(Address address, Secrets secrets, byte[] sent, Response response, JsonNode body) {
  Optional<ServerError> error() {
    return ServerError.in(response, body);
  }

  /** The model's reply, or the reason that there is none. No key is left in either. */
  Reply reply(WireFormat format, ApiCall call) throws ProviderException {
    Optional<ServerError> error = error();
    Reply reply =
        error.isEmpty()
            ? format.read(body, call).orElseThrow(this::noReply)
            : cutOffBeforeError(format, call)
                .or(() -> ErrorClassifier.asReply(error.get()))
                .orElseThrow(() -> declined(error.get(), call));
    return secrets.redact(reply, sent);
  }

  /** OpenRouter follows a cut-off with an error about it, which says less. */
  private Optional<Reply> cutOffBeforeError(WireFormat format, ApiCall call) {
    try {
      return format
          .read(body, call)
          .filter(reply -> response.isSuccess() && reply.stopReason() == StopReason.TRUNCATED);
    } catch (ProviderException vaguerThanTheError) {
      return Optional.empty();
    }
  }

  ProviderException declined(ServerError error, ApiCall call) {
    return ErrorClassifier.classify(error, call, address, !secrets.isEmpty())
        .withDetail(secrets.detail(error.words()));
  }

  /** Gateways answer so when the server behind them fails after they have sent their status. */
  ProviderException noReply() {
    String fault = body.isMissingNode() ? "is not JSON" : "holds no reply of this API";
    return ProviderException.of(
            Kind.UNAVAILABLE, response + " from " + address + ": the response " + fault)
        .withDetail(secrets.detail(body.isMissingNode() ? response.body() : body.toString()));
  }
}
