package dev.assay;

import dev.assay.internal.engine.Constructors;
import dev.assay.internal.engine.Environment;
import dev.assay.internal.engine.ModeMemory;
import dev.assay.provider.Provider;
import dev.assay.provider.Providers;
import java.time.Instant;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The real clock, chance and environment variables, shared by every extractor. */
final class SystemEnvironment implements Environment {
  static final Environment INSTANCE = new SystemEnvironment();

  private final ModeMemory modeMemory = new ModeMemory();
  private @Nullable Provider provider;

  @Override
  public long nanoTime() {
    return System.nanoTime();
  }

  @Override
  public Instant now() {
    return Instant.now();
  }

  @Override
  public long random(long bound) {
    return ThreadLocalRandom.current().nextLong(bound);
  }

  @Override
  public synchronized Provider defaultProvider() {
    if (provider == null) {
      provider = Providers.fromEnvironment();
    }
    return provider;
  }

  @Override
  public ModeMemory modeMemory() {
    return modeMemory;
  }

  @Override
  public Constructors constructors() {
    return HiddenConstructors.INSTANCE;
  }
}
