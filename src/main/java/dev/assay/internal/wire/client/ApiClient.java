package dev.assay.internal.wire.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.ApiCall;
import dev.assay.internal.wire.ModelOptions;
import dev.assay.internal.wire.ServerError;
import dev.assay.internal.wire.WireFormat;
import dev.assay.internal.wire.WireJson;
import dev.assay.internal.wire.errors.ErrorClassifier;
import dev.assay.internal.wire.http.Address;
import dev.assay.internal.wire.http.Response;
import dev.assay.internal.wire.http.ResponseTooLargeException;
import dev.assay.internal.wire.http.Transport;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Takes a request to one server in its wire format, and brings back the reply. */
public final class ApiClient {
  private final Connection connection;

  /** The vendor's format, until the server asks for another spelling of it. */
  private volatile WireFormat learned;

  public ApiClient(Connection connection, WireFormat format) {
    this.connection = connection;
    this.learned = format;
  }

  /** Each turn of the loop gives up something that cannot come back, so there are few. */
  public Reply call(ApiCall wanted, Consumer<String> pieces)
      throws IOException, InterruptedException, ProviderException {
    long start = System.nanoTime();
    ApiCall call = wanted;
    WireFormat format = learned;
    while (true) {
      Duration timeLeft = call.request().timeLeft().minusNanos(System.nanoTime() - start);
      Exchange exchange = send(format, call, timeLeft, pieces);
      Optional<ServerError> error = ServerError.in(exchange.response, exchange.body);
      Optional<WireFormat> adapted = error.flatMap(format::adaptedTo);
      if (adapted.isPresent()) {
        format = adapted.get();
        learned = format;
      } else if (call.streams() && error.filter(e -> e.rejects("stream|streaming")).isPresent()) {
        call = new ApiCall(call.request(), call.model(), call.forcesTool(), call.options(), false);
      } else {
        Reply reply =
            error.isPresent()
                ? exchange.replyBehind(error.get(), call)
                : format.read(exchange.body).orElseThrow(exchange::unreadable);
        return exchange.secrets.redact(reply, exchange.sent);
      }
    }
  }

  private Exchange send(WireFormat format, ApiCall call, Duration time, Consumer<String> pieces)
      throws IOException, InterruptedException, ProviderException {
    Address address = connection.base().resolve(format.route(call)).with(format.query(call));
    byte[] sent = Json.bytes(ModelOptions.merge(format.write(call), call.options().extraBody()));
    Map<String, String> headers = connection.headersOver(format.headers(call.options()));
    Secrets secrets = Secrets.in(headers, address);
    Transport transport = connection.transport().apply(address);
    int maxBytes = connection.maxResponseBytes();
    try {
      if (!call.streams()) {
        Response whole = transport.post(address, headers, sent, time, maxBytes, null);
        return new Exchange(address, secrets, sent, whole, WireJson.read(whole.body()));
      }
      Secrets.Filter filter = secrets.filter(pieces, sent);
      EventReader events =
          new EventReader(format.assembler().previewing(call.request().mode(), filter));
      Response head = transport.post(address, headers, sent, time, maxBytes, events::read);
      JsonNode body = head.isSuccess() ? events.body(head) : WireJson.read(head.body());
      filter.end();
      return new Exchange(
          address, secrets, sent, head.withBody(head.body() + events.stray()), body);
    } catch (ResponseTooLargeException e) {
      throw failed(e.getMessage() + "; withMaxResponseBytes sets it");
    } catch (IOException e) {
      throw secrets.redact(e);
    }
  }

  private static ProviderException failed(String message) {
    return ProviderException.of(ProviderException.Kind.PROVIDER_FAILED, message);
  }

  /** A request that was sent, and what came back. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Exchange(
      Address address, Secrets secrets, byte[] sent, Response response, JsonNode body) {
    Reply replyBehind(ServerError error, ApiCall call) throws ProviderException {
      ProviderException declined =
          ErrorClassifier.classify(error, call, address, !secrets.isEmpty());
      return ErrorClassifier.asReply(error)
          .orElseThrow(() -> declined.withDetail(secrets.detail(error.words())));
    }

    ProviderException unreadable() {
      String fault = body.isMissingNode() ? "is not JSON" : "holds no reply of this API";
      return failed(response + " from " + address + ": the response " + fault)
          .withDetail(secrets.detail(body.isMissingNode() ? response.body() : body.toString()));
    }
  }
}
