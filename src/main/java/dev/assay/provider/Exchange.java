package dev.assay.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.wire.http.Address;
import dev.assay.internal.wire.http.Response;
import dev.assay.internal.wire.http.ResponseTooLargeException;
import dev.assay.internal.wire.http.Transport;
import dev.assay.provider.ProviderException.Kind;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One request on its way to a server, and what became of it. */
final class Exchange {
  private final WireFormat format;
  private final Call call;
  private final Address address;
  private final Secrets secrets;
  private final byte[] sent;
  private final Response response;
  private final JsonNode body;

  /**
   * Sends the request and waits for the response.
   *
   * @param pieces takes the answer as it arrives, if the request asks for a stream
   */
  Exchange(
      Connection connection,
      Address address,
      WireFormat format,
      Call call,
      byte[] sent,
      Duration timeLeft,
      @Nullable Consumer<String> pieces)
      throws IOException, InterruptedException, ProviderException {
    Map<String, String> headers = connection.headersOver(format.headers(call.tuning()));
    this.format = format;
    this.call = call;
    this.address = address;
    this.secrets = Secrets.in(headers, address);
    this.sent = sent;
    Transport transport = connection.transport().apply(address);
    int maxBytes = connection.maxResponseBytes();
    try {
      if (pieces == null) {
        this.response = transport.post(address, headers, sent, timeLeft, maxBytes, null);
        this.body = Envelope.read(response.body());
      } else {
        Secrets.Filter filter = secrets.filter(pieces, sent);
        EventReader events =
            new EventReader(format.assembler(new Pieces(call.request().mode(), filter)));
        Response head = transport.post(address, headers, sent, timeLeft, maxBytes, events);
        this.body = head.isSuccess() ? events.body(head) : Envelope.read(head.body());
        this.response = head.withBody(head.body() + events.stray());
        filter.end();
      }
    } catch (ResponseTooLargeException e) {
      throw ProviderException.of(
          Kind.PROVIDER_FAILED, e.getMessage() + "; withMaxResponseBytes sets it");
    } catch (IOException e) {
      throw secrets.redact(e);
    }
  }

  Optional<ServerError> error() {
    return ServerError.in(response, body);
  }

  /** The model's reply, or the reason that there is none. No key is left in either. */
  Reply reply() throws ProviderException {
    Optional<ServerError> error = error();
    Reply reply =
        error.isPresent()
            ? Triage.asReply(error.get()).orElseThrow(() -> declined(error.get()))
            : format.read(body).orElseThrow(this::unreadable);
    return secrets.redact(reply, sent);
  }

  private ProviderException declined(ServerError error) {
    return Triage.sort(error, call, address, !secrets.isEmpty())
        .withDetail(secrets.detail(error.words()));
  }

  private ProviderException unreadable() {
    String fault = body.isMissingNode() ? "is not JSON" : "holds no reply of this API";
    return ProviderException.of(
            Kind.PROVIDER_FAILED, response + " from " + address + ": the response " + fault)
        .withDetail(secrets.detail(body.isMissingNode() ? response.body() : body.toString()));
  }
}
