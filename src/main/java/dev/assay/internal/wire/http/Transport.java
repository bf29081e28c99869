package dev.assay.internal.wire.http;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.support.Watch;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BiPredicate;
import java.util.function.BooleanSupplier;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.Headers;
import okhttp3.Interceptor;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okio.BufferedSink;
import org.jspecify.annotations.Nullable;

/**
 * Sends a request exactly once, and gives up on it when its caller does. The call runs on the
 * caller's thread, so OkHttp's dispatcher, which allows five calls to a host, has no part in it.
 */
public final class Transport {
  /** Okio writes 8 kB at a time, headers included. */
  private static final int ONE_WRITE_BYTES = 7_000;

  private final OkHttpClient client;

  /** Shares the client's connection pool, proxy, TLS settings and interceptors. */
  public Transport(OkHttpClient client) {
    this.client =
        client
            .newBuilder()
            // A redirect would carry the key and the document to an address that nobody chose.
            .followRedirects(false)
            .followSslRedirects(false)
            // A model is silent until it has finished, so only the deadline can judge a wait.
            .readTimeout(Duration.ZERO)
            .writeTimeout(Duration.ZERO)
            .dns(new InterruptibleDns(client.dns()))
            .addNetworkInterceptor(Transport::exchange)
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

  /** The transport of every provider that was not given a client. */
  public static Transport shared(Address address) {
    return address.url().isHttps() ? Secure.INSTANCE : Plain.INSTANCE;
  }

  /** Loads what a call needs. The client is not kept, as the JVM's proxy may yet be set. */
  public static void warmUp() {
    Address nowhere = Address.parse("http://localhost/");
    sharedOver(ConnectionSpec.CLEARTEXT).newCall(nowhere, Map.of(), new byte[0]);
  }

  private static final class Secure {
    static final Transport INSTANCE = sharedOver(ConnectionSpec.MODERN_TLS);
  }

  /** Apart, since setting up TLS takes longer than all the rest, and a local engine needs none. */
  private static final class Plain {
    static final Transport INSTANCE = sharedOver(ConnectionSpec.CLEARTEXT);
  }

  private static Transport sharedOver(ConnectionSpec spec) {
    return new Transport(
        new OkHttpClient.Builder()
            .connectionSpecs(List.of(spec))
            // llama.cpp and vLLM close a connection after five idle seconds; drop it first.
            .connectionPool(new ConnectionPool(1_000, 4, TimeUnit.SECONDS))
            .build());
  }

  /**
   * Posts JSON and reads the response, whatever its status.
   *
   * @param maxBytes the limit on the body, once it is decompressed
   * @param reader if given, takes the body of a success line by line, while it returns true
   * @throws InterruptedIOException if the time runs out
   */
  public Response post(
      Address address,
      Map<String, String> headers,
      byte[] json,
      Duration time,
      int maxBytes,
      @Nullable BiPredicate<Response, String> reader)
      throws IOException, InterruptedException {
    Thread caller = Thread.currentThread();
    long start = System.nanoTime();
    long nanos = TimeUnit.NANOSECONDS.convert(time);
    BooleanSupplier givenUp = () -> caller.isInterrupted() || System.nanoTime() - start >= nanos;
    if (!givenUp.getAsBoolean()) {
      Call call = newCall(address, headers, json);
      // A blocked socket ignores interrupts, and only a cancel closes it.
      Watch watch = Watch.when(givenUp, call::cancel);
      try (watch) {
        return execute(call, maxBytes, reader);
      } catch (ResponseTooLargeException e) {
        throw e;
      } catch (IOException e) {
        if (!givenUp.getAsBoolean()) {
          // If the server restarted, every idle connection is dead, and each would cost a retry.
          client.connectionPool().evictAll();
          throw e;
        }
      }
    }
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    throw new InterruptedIOException("The deadline passed before the response ended");
  }

  private Call newCall(Address address, Map<String, String> headers, byte[] json) {
    return client.newCall(
        new Request.Builder()
            .url(address.url())
            .headers(Headers.of(headers))
            .post(new OneShotJson(json))
            .build());
  }

  private static Response execute(
      Call call, int maxBytes, @Nullable BiPredicate<Response, String> reader) throws IOException {
    try (okhttp3.Response response = call.execute()) {
      try {
        return reader != null && response.isSuccessful()
            ? Bodies.byLine(response, maxBytes, reader)
            : Bodies.whole(response, maxBytes);
      } catch (ResponseTooLargeException e) {
        call.cancel(); // closing alone would go on reading, to save the connection
        throw e;
      }
    }
  }

  /** OkHttp resends any other body by itself, and the first request may already be billed. */
  private static final class OneShotJson extends RequestBody {
    private static final MediaType JSON = MediaType.get("application/json");

    private final byte[] json;

    OneShotJson(byte[] json) {
      this.json = json;
    }

    @Override
    public MediaType contentType() {
      return JSON;
    }

    @Override
    public long contentLength() {
      return json.length;
    }

    @Override
    public void writeTo(BufferedSink sink) throws IOException {
      sink.write(json);
    }

    @Override
    public boolean isOneShot() {
      return true;
    }
  }
}
