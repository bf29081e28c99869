package dev.assay.internal.http;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import okhttp3.Call;
import okhttp3.ConnectionPool;
import okhttp3.Headers;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.ResponseBody;
import okio.BufferedSink;

/** Sends a request exactly once, and gives up on it the moment that its caller does. */
public final class Transport {
  /**
   * A blocked socket ignores interrupts, so calls run here while the caller waits. OkHttp's own
   * dispatcher would allow five calls to a host, on threads that keep the JVM alive.
   */
  private static final ExecutorService CALLS =
      new ThreadPoolExecutor(
          0, Integer.MAX_VALUE, 5, TimeUnit.SECONDS, new SynchronousQueue<>(), Transport::daemon);

  private final OkHttpClient client;

  /** Shares the client's connections, proxy, TLS settings and interceptors. */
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
            .addNetworkInterceptor(chain -> withParsableWait(chain.proceed(chain.request())))
            .build();
  }

  /** OkHttp reads a 503's wait as an int, and throws, leaving the response open, if it is none. */
  private static okhttp3.Response withParsableWait(okhttp3.Response response) {
    String wait = response.headers().get("Retry-After");
    return wait != null && wait.matches("[0-9]{10,}")
        ? response.newBuilder().header("Retry-After", wait + ".0").build()
        : response;
  }

  /** The transport of every provider that was not given a client, made at the first call. */
  public static Transport shared() {
    return Shared.INSTANCE;
  }

  private static final class Shared {
    /** llama.cpp and vLLM close a connection after five idle seconds; drop it before they do. */
    static final Transport INSTANCE =
        new Transport(
            new OkHttpClient.Builder()
                .connectionPool(new ConnectionPool(64, 4, TimeUnit.SECONDS))
                .build());
  }

  private static Thread daemon(Runnable work) {
    Thread thread = new Thread(null, work, "assay-http", 0, /* inheritThreadLocals= */ false);
    thread.setDaemon(true);
    return thread;
  }

  /**
   * Posts JSON and reads the whole response, whatever its status.
   *
   * @param maxBytes the limit on the body, once it is decompressed
   * @throws InterruptedIOException if the time runs out
   */
  public Response post(
      Address address, Map<String, String> headers, byte[] json, Duration time, int maxBytes)
      throws IOException, InterruptedException, ResponseTooLargeException {
    Call call = newCall(address, headers, json, time);
    return await(
        call,
        CALLS.submit(
            () -> {
              try (okhttp3.Response response = call.execute()) {
                return whole(call, response, maxBytes);
              }
            }),
        time);
  }

  /**
   * Like {@link #post}, but the body of a success goes to the reader line by line, on this thread,
   * and is not in the response.
   */
  @SuppressWarnings("Interruption") // The task is this class's own.
  public Response stream(
      Address address,
      Map<String, String> headers,
      byte[] json,
      Duration time,
      int maxBytes,
      LineReader reader)
      throws IOException, InterruptedException, ResponseTooLargeException {
    long start = System.nanoTime();
    Call call = newCall(address, headers, json, time);
    Download download = new Download(call, maxBytes);
    Future<Response> response = CALLS.submit(download::run);
    try {
      Optional<Response> enough = download.feed(reader, time);
      return enough.isPresent()
          ? enough.get()
          : await(call, response, time.minusNanos(System.nanoTime() - start));
    } finally {
      download.stop();
      response.cancel(true); // it may be waiting for room, and not at the socket
    }
  }

  private Call newCall(Address address, Map<String, String> headers, byte[] json, Duration time)
      throws InterruptedException, InterruptedIOException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    if (time.isNegative() || time.isZero()) {
      throw new InterruptedIOException("The deadline passed before the request was sent");
    }
    return client.newCall(
        new Request.Builder()
            .url(address.url())
            .headers(Headers.of(headers))
            .post(new OneShotJson(json))
            .build());
  }

  private Response await(Call call, Future<Response> response, Duration time)
      throws IOException, InterruptedException, ResponseTooLargeException {
    try {
      return response.get(TimeUnit.NANOSECONDS.convert(time), TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      call.cancel();
      throw e;
    } catch (TimeoutException e) {
      call.cancel();
      throw new InterruptedIOException("The deadline passed before the response ended");
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      if (cause instanceof ResponseTooLargeException tooLarge) {
        throw tooLarge;
      }
      if (cause instanceof IOException failure) {
        // If the server restarted, every idle connection is dead, and each would cost a retry.
        client.connectionPool().evictAll();
        throw failure;
      }
      if (cause instanceof Error error) {
        throw error;
      }
      throw cause instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
    }
  }

  static Response whole(Call call, okhttp3.Response response, int maxBytes)
      throws IOException, ResponseTooLargeException {
    ResponseBody body = response.body();
    if (body.contentLength() > maxBytes || body.source().request(maxBytes + 1L)) {
      call.cancel(); // closing alone would go on reading, to save the connection
      throw new ResponseTooLargeException(maxBytes);
    }
    return new Response(response.code(), response.headers().toMultimap(), body.string());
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
