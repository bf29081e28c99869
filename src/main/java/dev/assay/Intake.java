package dev.assay;

import static java.util.Objects.requireNonNull;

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
  private @Nullable RuntimeException failure;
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
    } catch (RuntimeException e) {
      fail(e);
    }
    return !ended;
  }

  Optional<Input> next() {
    try {
      taken++;
      Input input = requireNonNull(inputs).next();
      return Optional.of(requireNonNull(input, () -> "Input number " + taken + " is null"));
    } catch (RuntimeException e) {
      fail(e);
      return Optional.empty();
    }
  }

  private void fail(RuntimeException e) {
    failure = e;
    ended = true;
  }

  void rethrow() {
    if (failure != null) {
      throw failure;
    }
  }

  Duration sinceStart() {
    return Duration.ofNanos(System.nanoTime() - start);
  }
}
