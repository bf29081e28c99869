package dev.assay.provider;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.wire.http.Transport;
import okhttp3.OkHttpClient;

/**
 * Your own OkHttp client, for a proxy, TLS settings or interceptors. It is the only class of
 * Assay's that names an OkHttp type.
 *
 * <pre>{@code
 * provider.withHttpClient(OkHttpAdapter.of(client))
 * }</pre>
 */
public final class OkHttpAdapter {
  private final Transport transport;

  private OkHttpAdapter(Transport transport) {
    this.transport = transport;
  }

  /**
   * Calls through a copy of this client that shares its connection pool. The copy follows no
   * redirects, and takes its read and write timeouts from {@link HttpProvider#withReadTimeout}. The
   * client itself is neither changed nor closed, and its pool is never emptied. Interceptors run on
   * the extraction's thread.
   */
  public static OkHttpAdapter of(OkHttpClient client) {
    return new OkHttpAdapter(Transport.through(requireNonNull(client, "client")));
  }

  Transport transport() {
    return transport;
  }
}
