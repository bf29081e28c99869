package dev.assay;

import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Remembers for a while which modes a server rejected for a schema, to save each extraction a call.
 */
final class RejectedModes {
  /** Servers are upgraded and models swapped, so a mode gets another chance. */
  private static final Duration MEMORY = Duration.ofHours(1);

  private static final int MOST_PER_PROVIDER = 1_000;

  private record Key(String schema, Mode mode) {}

  private record Rejection(String reason, long nanoTime) {}

  private static final Map<Provider, Map<Key, Rejection>> BY_PROVIDER = new WeakHashMap<>();

  private RejectedModes() {}

  static synchronized void remember(Provider provider, String schema, Mode mode, String reason) {
    Map<Key, Rejection> rejections =
        BY_PROVIDER.computeIfAbsent(provider, unused -> new LinkedHashMap<>());
    rejections.put(new Key(schema, mode), new Rejection(reason, System.nanoTime()));
    if (rejections.size() > MOST_PER_PROVIDER) {
      rejections.remove(rejections.keySet().iterator().next());
    }
  }

  /** Why the mode was rejected, if it was and not too long ago. */
  static synchronized @Nullable String recall(Provider provider, String schema, Mode mode) {
    Rejection rejection = BY_PROVIDER.getOrDefault(provider, Map.of()).get(new Key(schema, mode));
    return rejection != null && System.nanoTime() - rejection.nanoTime() < MEMORY.toNanos()
        ? rejection.reason()
        : null;
  }
}
