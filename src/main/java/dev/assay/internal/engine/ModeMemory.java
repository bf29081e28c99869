package dev.assay.internal.engine;

import dev.assay.provider.Provider;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Remembers for a while which modes a server rejected for a schema, to save each extraction a call.
 */
public final class ModeMemory {
  /** Servers are upgraded and models swapped, so a mode gets another chance. */
  private static final Duration MEMORY = Duration.ofHours(1);

  private static final int MOST_PER_PROVIDER = 1_000;

  private record Entry(String reason, long nanoTime) {}

  private final Map<Provider, Map<String, Entry>> byProvider = new WeakHashMap<>();

  synchronized void remember(Provider provider, String schemaAndMode, String reason, long now) {
    Map<String, Entry> entries =
        byProvider.computeIfAbsent(provider, unused -> new LinkedHashMap<>());
    entries.put(schemaAndMode, new Entry(reason, now));
    if (entries.size() > MOST_PER_PROVIDER) {
      entries.remove(entries.keySet().iterator().next());
    }
  }

  /** Why the mode was rejected, if it was and not too long ago. */
  synchronized @Nullable String recall(Provider provider, String schemaAndMode, long now) {
    Entry entry = byProvider.getOrDefault(provider, Map.of()).get(schemaAndMode);
    return entry != null && now - entry.nanoTime() < MEMORY.toNanos() ? entry.reason() : null;
  }
}
