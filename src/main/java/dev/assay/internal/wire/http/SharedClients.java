package dev.assay.internal.wire.http;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import okhttp3.ConnectionPool;
import okhttp3.ConnectionSpec;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;

/**
 * The clients of the providers that were given none. Each server has a connection pool of its own,
 * since OkHttp can only empty a pool as a whole.
 */
final class SharedClients {
  private static final int MOST_SERVERS = 256;

  /** In order of use. A pool that is dropped still closes its connections once they are idle. */
  private static final Map<String, OkHttpClient> BY_SERVER = new LinkedHashMap<>(16, 0.75f, true);

  private SharedClients() {}

  static OkHttpClient of(HttpUrl url) {
    OkHttpClient base = url.isHttps() ? Secure.BASE : Plain.BASE;
    synchronized (BY_SERVER) {
      if (BY_SERVER.size() > MOST_SERVERS) {
        BY_SERVER.remove(BY_SERVER.keySet().iterator().next());
      }
      return BY_SERVER.computeIfAbsent(
          url.scheme() + " " + url.host() + " " + url.port(),
          // llama.cpp and vLLM close a connection after five idle seconds; drop it first.
          server ->
              base.newBuilder()
                  .connectionPool(new ConnectionPool(1_000, 4, TimeUnit.SECONDS))
                  .build());
    }
  }

  static OkHttpClient over(ConnectionSpec spec) {
    return Transport.adapt(new OkHttpClient.Builder().connectionSpecs(List.of(spec)).build());
  }

  private static final class Secure {
    static final OkHttpClient BASE = over(ConnectionSpec.MODERN_TLS);
  }

  /** Apart, since setting up TLS takes longer than all the rest, and a local engine needs none. */
  private static final class Plain {
    static final OkHttpClient BASE = over(ConnectionSpec.CLEARTEXT);
  }
}
