package dev.assay.internal.engine.batch;

import dev.assay.internal.engine.Buyer;
import dev.assay.internal.engine.Constructors;
import dev.assay.internal.engine.Environment;
import dev.assay.internal.engine.ModeMemory;
import dev.assay.provider.Provider;
import java.time.Instant;

/** The usual environment, in which a job buys what the store lacks. */
record JobEnvironment(Environment usual, Buyer buyer) implements Environment {
  /** One input's step down must not change the requests of the others, which are paid for. */
  @Override
  public ModeMemory modeMemory() {
    return new ModeMemory();
  }

  @Override
  public long nanoTime() {
    return usual.nanoTime();
  }

  @Override
  public Instant now() {
    return usual.now();
  }

  @Override
  public long random(long bound) {
    return usual.random(bound);
  }

  @Override
  public Provider defaultProvider() {
    return usual.defaultProvider();
  }

  @Override
  public Constructors constructors() {
    return usual.constructors();
  }
}
