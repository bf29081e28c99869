package dev.assay.internal.engine.batch;

import dev.assay.ExtractionError.Kind;
import dev.assay.internal.engine.Ending;
import dev.assay.provider.ProviderException;
import java.io.IOException;

/** Why a job got no further this time. */
public final class JobStopped extends Exception {
  private static final long serialVersionUID = 1L;

  private final transient Ending ending;
  private final boolean outage;

  JobStopped(Ending ending) {
    this(ending, ending.retryable());
  }

  JobStopped(Ending ending, boolean outage) {
    super(ending.summary(), ending.cause());
    this.ending = ending;
    this.outage = outage;
  }

  JobStopped(Kind kind, String summary) {
    this(new Ending(kind, summary));
  }

  public Ending ending() {
    return ending;
  }

  /** Whether it may well pass by itself, and trying again costs nothing. */
  public boolean isOutage() {
    return outage;
  }

  /** Work that uses the store, the disk or a vendor. */
  interface JobStep<V> {
    V take() throws IOException, InterruptedException, ProviderException, JobStopped;
  }

  /** Takes a step, and names it in whatever goes wrong. */
  static <V> V during(String name, JobStep<V> step) throws JobStopped {
    try {
      return step.take();
    } catch (IOException e) {
      throw new JobStopped(new Ending(Kind.UNAVAILABLE, name + " failed: " + e, "", e));
    } catch (ProviderException e) {
      throw new JobStopped(Ending.ofCall(e).in(name + " failed"));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new JobStopped(Kind.CANCELLED, name + " was interrupted");
    }
  }
}
