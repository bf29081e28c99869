package dev.assay.internal.wire.http;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.support.Watch;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import okhttp3.Call;
import okhttp3.ConnectionSpec;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.Interceptor;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import org.jspecify.annotations.Nullable;

/**
 * Sends a request exactly once, and gives up on it when its caller does. The call runs on the
 * caller's thread, so OkHttp's dispatcher, which allows five calls to a host, has no part in it.
 */
public final class Transport {
  /** Okio writes 8 kB at a time, headers included. */
  private static final int ONE_WRITE_BYTES = 7_000;

  /** OkHttp takes no longer timeout. */
  private static final Duration LONGEST_SILENCE = Duration.ofMillis(Integer.MAX_VALUE);

  /** The transport of every provider that was not given a client. */
  public static final Transport SHARED = new Transport(SharedClients::of, true);

  /**
   * What ends a call early.
   *
   * @param time for the whole call
   * @param silence between two reads or writes; zero for no limit
   * @param bytes of the body, once it is decompressed
   */
  public record Bounds(Duration time, Duration silence, int bytes) {}

  @FunctionalInterface
  public interface LineTaker {
    /** Says whether to go on. */
    boolean take(String line) throws IOException;
  }

  /** Reads the body of a success piece by piece, and gives the head. */
  private interface SuccessReader {
    Response read(okhttp3.Response response) throws IOException;
  }

  private final Function<HttpUrl, OkHttpClient> clients;
  private final boolean ownsPool;

  private Transport(Function<HttpUrl, OkHttpClient> clients, boolean ownsPool) {
    this.clients = clients;
    this.ownsPool = ownsPool;
  }

  /** Shares the client's connection pool, proxy, TLS settings and interceptors. */
  public static Transport through(OkHttpClient client) {
    OkHttpClient adapted = adapt(client);
    return new Transport(url -> adapted, false);
  }

  static OkHttpClient adapt(OkHttpClient client) {
    return client
        .newBuilder()
        // A redirect would carry the key and the document to an address that nobody chose.
        .followRedirects(false)
        .followSslRedirects(false)
        // A model is silent until it has finished, for far longer than a client expects.
        .readTimeout(Duration.ZERO)
        .writeTimeout(Duration.ZERO)
        .dns(new InterruptibleDns(client.dns()))
        .addNetworkInterceptor(Transport::exchange)
        .addNetworkInterceptor(new Http2Writer())
        .build();
  }

  private static okhttp3.Response exchange(Interceptor.Chain chain) throws IOException {
    RequestBody body = chain.request().body();
    if (body != null && body.contentLength() > ONE_WRITE_BYTES) {
      // Otherwise the second write waits for an acknowledgement, which servers delay by 40 ms.
      requireNonNull(chain.connection()).socket().setTcpNoDelay(true);
    }
    return withParsableWait(chain.proceed(chain.request()));
  }

  /** OkHttp reads a 503's wait as an int, and throws, leaving the response open, if it is none. */
  private static okhttp3.Response withParsableWait(okhttp3.Response response) {
    String wait = response.headers().get("Retry-After");
    return wait != null && wait.matches("[0-9]{10,}")
        ? response.newBuilder().header("Retry-After", wait + ".0").build()
        : response;
  }

  /** Loads what a call needs. The client is not kept, as the JVM's proxy may yet be set. */
  public static void warmUp() {
    Address nowhere = Address.parse("http://localhost/");
    newCall(
        SharedClients.over(ConnectionSpec.CLEARTEXT),
        nowhere,
        Map.of(),
        OneShotBody.json(new byte[0]));
  }

  /**
   * Posts JSON and reads the response, whatever its status.
   *
   * @param reader if given, takes the body of a success line by line, while it returns true
   * @throws InterruptedIOException if the time runs out
   */
  public Response post(
      Address address,
      Map<String, String> headers,
      byte[] json,
      Bounds bounds,
      @Nullable BiPredicate<Response, String> reader)
      throws IOException, InterruptedException {
    SuccessReader byLine =
        reader == null ? null : response -> Bodies.byLine(response, bounds.bytes(), reader);
    return send(address, headers, OneShotBody.json(json), bounds, byLine);
  }

  /** Posts any body, or gets if there is none, and reads the whole response. */
  public Response send(
      Address address, Map<String, String> headers, @Nullable RequestBody body, Bounds bounds)
      throws IOException, InterruptedException {
    return send(address, headers, body, bounds, null);
  }

  /** Gets a body of any size line by line. The bound on bytes is for each line. */
  public Response download(
      Address address, Map<String, String> headers, Bounds bounds, LineTaker lines)
      throws IOException, InterruptedException {
    return send(
        address,
        headers,
        null,
        bounds,
        response -> Bodies.download(response, bounds.bytes(), lines));
  }

  private Response send(
      Address address,
      Map<String, String> headers,
      @Nullable RequestBody body,
      Bounds bounds,
      @Nullable SuccessReader reader)
      throws IOException, InterruptedException {
    Thread caller = Thread.currentThread();
    long start = System.nanoTime();
    long nanos = TimeUnit.NANOSECONDS.convert(bounds.time());
    BooleanSupplier givenUp = () -> caller.isInterrupted() || System.nanoTime() - start >= nanos;
    if (!givenUp.getAsBoolean()) {
      OkHttpClient client = withTimeout(clients.apply(address.url()), bounds.silence());
      Call call = newCall(client, address, headers, body);
      // A blocked socket ignores interrupts, and only a cancel closes it.
      Watch watch = Watch.when(givenUp, call::cancel);
      try (watch) {
        return execute(call, bounds.bytes(), reader);
      } catch (ResponseTooLargeException e) {
        throw e;
      } catch (IOException e) {
        if (!givenUp.getAsBoolean()) {
          if (ownsPool) {
            // If the server restarted, every idle connection is dead, and each would cost a retry.
            client.connectionPool().evictAll();
          }
          throw isReadTimeout(e, client, start) ? new ReadTimeoutException(bounds.silence()) : e;
        }
      }
    }
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    throw new InterruptedIOException("The deadline passed before the response ended");
  }

  private static OkHttpClient withTimeout(OkHttpClient client, Duration silence) {
    return silence.isZero() || silence.compareTo(LONGEST_SILENCE) > 0
        ? client
        : client.newBuilder().readTimeout(silence).writeTimeout(silence).build();
  }

  /** Failing to connect in time throws the same class, but as a rule much sooner. */
  private static boolean isReadTimeout(IOException failure, OkHttpClient client, long start) {
    int limit = client.readTimeoutMillis();
    return failure instanceof SocketTimeoutException
        && limit > 0
        && TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) >= limit;
  }

  private static Call newCall(
      OkHttpClient client,
      Address address,
      Map<String, String> headers,
      @Nullable RequestBody body) {
    return client.newCall(
        new Request.Builder()
            .url(address.url())
            .headers(Headers.of(headers))
            .method(body == null ? "GET" : "POST", body)
            .build());
  }

  private static Response execute(Call call, int maxBytes, @Nullable SuccessReader reader)
      throws IOException {
    try (okhttp3.Response response = call.execute()) {
      boolean byLine = reader != null && response.isSuccessful();
      boolean cancel = true;
      try {
        Response read =
            byLine ? requireNonNull(reader).read(response) : Bodies.whole(response, maxBytes);
        cancel = byLine && Http2Writer.sharesConnection(response.protocol());
        return read;
      } finally {
        // Closing an unfinished body would read on, or on HTTP/2 write a frame from this thread.
        if (cancel) {
          call.cancel();
        }
      }
    }
  }
}
