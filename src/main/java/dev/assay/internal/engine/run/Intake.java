package dev.assay.internal.engine.run;

import static java.util.Objects.requireNonNull;

import dev.assay.Input;
import java.time.Duration;
import java.util.Iterator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Reads a run's inputs. What their source throws is kept for later, so that the inputs before it
 * still get their results.
 */
final class Intake {
  private final Iterable<Input> source;
  private @Nullable Iterator<Input> inputs;
  private @Nullable Exception failure;
  private boolean ended;
  private long taken;
  private long start;

  Intake(Iterable<Input> source) {
    this.source = source;
  }

  /** Whether the source is known to have ended. This does not ask it, as that may block. */
  boolean hasEnded() {
    return ended;
  }

  boolean hasNext() {
    try {
      if (inputs == null) {
        start = System.nanoTime();
        inputs = source.iterator();
      }
      ended = !inputs.hasNext();
    } catch (Exception e) {
      fail(e);
    }
    return !ended;
  }

  Optional<Input> next() {
    try {
      taken++;
      Input input = requireNonNull(inputs).next();
      return Optional.of(requireNonNull(input, () -> "Input number " + taken + " is null"));
    } catch (Exception e) {
      fail(e);
      return Optional.empty();
    }
  }

  private void fail(Exception e) {
    failure = e;
    ended = true;
  }

  /** Throws it as it came: a source in Scala or Kotlin may throw a checked one undeclared. */
  @SuppressWarnings("unchecked")
  <E extends Exception> void rethrow() throws E {
    if (failure != null) {
      throw (E) failure;
    }
  }

  Duration sinceStart() {
    return Duration.ofNanos(System.nanoTime() - start);
  }
}
