package dev.assay.internal.wire.client;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.wire.Adjustment;
import dev.assay.internal.wire.ApiCall;
import dev.assay.internal.wire.LogProbabilities;
import dev.assay.internal.wire.ModelOptions;
import dev.assay.internal.wire.ServerError;
import dev.assay.internal.wire.WireFormat;
import dev.assay.internal.wire.WireFormat.ModelCheck;
import dev.assay.internal.wire.WireJson;
import dev.assay.internal.wire.http.Address;
import dev.assay.internal.wire.http.ReadTimeoutException;
import dev.assay.internal.wire.http.Response;
import dev.assay.internal.wire.http.ResponseTooLargeException;
import dev.assay.internal.wire.http.Transport;
import dev.assay.internal.wire.vendors.Models;
import dev.assay.internal.wire.vendors.Vendor;
import dev.assay.provider.ProviderException;
import dev.assay.provider.ProviderException.Kind;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** Takes requests to one model in its server's wire format, and brings back the replies. */
public final class ApiClient {
  private static final Duration SHORTEST_DEFAULT_TIMEOUT = Duration.ofMinutes(5);

  /** The slowest pace that Anthropic's SDK allows for: 128,000 tokens an hour. */
  private static final Duration TIME_PER_TOKEN = Duration.ofHours(1).dividedBy(128_000);

  private final Connection connection;
  private final Vendor vendor;
  private final WireFormat format;
  private final Set<Adjustment> learned = ConcurrentHashMap.newKeySet();
  private volatile boolean modelChecked;

  /** Kept, since a key seldom changes and its spellings take time to work out. */
  private volatile Secrets lastSecrets = Secrets.NONE;

  public ApiClient(Connection connection, Vendor vendor) {
    this.connection = connection;
    this.vendor = vendor;
    this.format = vendor.format();
  }

  /** Each turn of the loop makes an adjustment that the call did not have, so there are few. */
  public Reply call(ApiCall wanted, Consumer<String> pieces)
      throws IOException, InterruptedException, ProviderException {
    long start = System.nanoTime();
    ApiCall call = adjusted(wanted);
    checkModel(call, start);
    while (true) {
      Address address = connection.base().resolve(format.route(call)).with(format.query(call));
      Exchange exchange = send(address, bodyOf(call), call, start, pieces);
      Optional<Adjustment> needed = adjustmentAfter(exchange, call);
      if (needed.isEmpty()) {
        Reply reply = exchange.reply(format, call);
        if (reply.usage().cacheWriteTokens() > 0) {
          learned.add(Adjustment.CACHE_MARK);
        }
        return reply;
      }
      needed.filter(Adjustment::isLasting).ifPresent(learned::add);
      call = call.with(Set.of(needed.get()));
    }
  }

  /** The batch routes of the same server. Their requests gain from what live calls have taught. */
  public BatchClient batches(Function<Request, ApiCall> onWire) {
    return new BatchClient(connection, format, onWire.andThen(this::adjusted), this::bodyOf);
  }

  private ApiCall adjusted(ApiCall wanted) {
    ApiCall call = wanted.with(learned);
    return call.asksForLogprobs() && !Models.givesLogprobs(vendor.name(), call)
        ? call.with(Set.of(Adjustment.NO_LOGPROBS))
        : call;
  }

  private JsonNode bodyOf(ApiCall call) {
    return ModelOptions.merge(format.write(call), call.options().extraBody());
  }

  private Optional<Adjustment> adjustmentAfter(Exchange exchange, ApiCall call) {
    Optional<ServerError> error = exchange.error();
    return error
        .flatMap(
            said ->
                LogProbabilities.ifNamedIn(said, call).or(() -> format.adjustmentFor(said, call)))
        .or(
            () ->
                error
                    .filter(said -> said.rejects("stream|streaming"))
                    .map(said -> Adjustment.NO_STREAM))
        .filter(adjustment -> !call.has(adjustment))
        .or(() -> error.flatMap(said -> LogProbabilities.ifSuspectIn(said, call)));
  }

  /** Only a pass is remembered, so that a model which is pulled again gets another chance. */
  private void checkModel(ApiCall call, long start)
      throws IOException, InterruptedException, ProviderException {
    ModelCheck check = modelChecked ? null : format.checkBefore(call).orElse(null);
    if (check == null) {
      return;
    }
    Address address = connection.base().resolve(format.route(call)).sibling(check.route());
    Exchange answer =
        send(address, check.body(), call.with(Set.of(Adjustment.NO_STREAM)), start, piece -> {});
    Optional<ServerError> error = answer.error();
    if (error.isPresent()) {
      throw answer.declined(error.get(), call);
    }
    if (!check.passes().test(answer.body())) {
      throw ProviderException.of(Kind.REQUEST_REJECTED, check.failure());
    }
    modelChecked = true;
  }

  private Exchange send(
      Address address, JsonNode body, ApiCall call, long start, Consumer<String> pieces)
      throws IOException, InterruptedException, ProviderException {
    byte[] sent = WireJson.write(body);
    Map<String, String> headers = connection.headersOver(format.headers(call.options()));
    Secrets secrets = lastSecrets.updatedTo(headers, address);
    lastSecrets = secrets;
    Transport.Bounds bounds =
        new Transport.Bounds(
            call.request().timeLeft().minusNanos(System.nanoTime() - start),
            connection.readTimeout().orElseGet(() -> defaultReadTimeout(call.request())),
            connection.maxResponseBytes());
    try {
      if (!call.streams()) {
        Response whole = connection.transport().post(address, headers, sent, bounds, null);
        return new Exchange(address, secrets, sent, whole, EventReader.bodyOf(whole, format));
      }
      Secrets.Filter filter = secrets.filter(pieces, sent);
      EventReader events =
          new EventReader(format.assembler().previewing(call.request().mode(), filter));
      Response head = connection.transport().post(address, headers, sent, bounds, events::read);
      JsonNode read = head.isSuccess() ? events.body(head) : WireJson.read(head.body());
      filter.end();
      return new Exchange(
          address, secrets, sent, head.withBody(head.body() + events.stray()), read);
    } catch (ResponseTooLargeException e) {
      throw ProviderException.of(
          Kind.PROVIDER_FAILED, e.getMessage() + "; withMaxResponseBytes sets it");
    } catch (ReadTimeoutException e) {
      throw ProviderException.of(Kind.UNAVAILABLE, e.getMessage() + " (withReadTimeout)");
    } catch (IOException e) {
      throw secrets.redact(e);
    }
  }

  /**
   * A model is silent until it has written the whole reply. One on the user's own hardware may take
   * any time over that, so only a hosted one has a limit.
   */
  private Duration defaultReadTimeout(Request request) {
    boolean hosted = vendor.baseUrl().isEmpty() ? connection.base().isHttps() : !vendor.isLocal();
    if (!hosted) {
      return Duration.ZERO;
    }
    return Collections.max(
        List.of(
            SHORTEST_DEFAULT_TIMEOUT,
            TIME_PER_TOKEN.multipliedBy(request.maxOutputTokens()),
            request.timeLeft().dividedBy(2)));
  }
}
