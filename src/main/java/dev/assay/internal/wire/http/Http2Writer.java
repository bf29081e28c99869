package dev.assay.internal.wire.http;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.support.Workers;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import okhttp3.Interceptor;
import okhttp3.Protocol;
import okhttp3.Response;

/**
 * Writes HTTP/2 requests from a thread that nobody interrupts. Okio answers an interrupt by leaving
 * a frame half written, which breaks the connection for every call that shares it.
 */
final class Http2Writer implements Interceptor {
  static boolean sharesConnection(Protocol protocol) {
    return protocol == Protocol.HTTP_2 || protocol == Protocol.H2_PRIOR_KNOWLEDGE;
  }

  @Override
  public Response intercept(Chain chain) throws IOException {
    if (!sharesConnection(requireNonNull(chain.connection()).protocol())) {
      return chain.proceed(chain.request());
    }
    CompletableFuture<Response> head = new CompletableFuture<>();
    Workers.start(() -> proceed(chain, head));
    try {
      return head.get();
    } catch (InterruptedException e) {
      // Cancelling resets the stream between two frames, and lets go of any response.
      chain.call().cancel();
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof IOException failure) {
        throw failure;
      }
      throw new IllegalStateException("The HTTP client failed", e.getCause());
    }
  }

  private static void proceed(Chain chain, CompletableFuture<Response> head) {
    try {
      head.complete(chain.proceed(chain.request()));
    } catch (Throwable e) {
      head.completeExceptionally(e);
    }
  }
}
