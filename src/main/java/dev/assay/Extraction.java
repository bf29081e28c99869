package dev.assay;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.function.Function;

/**
 * The result of an extraction: a value that meets every rule, or a typed error. Either way it has a
 * {@link Trace}.
 *
 * @param <T> the type of the value
 */
public sealed interface Extraction<T> {
  /**
   * A value that met the schema, every constraint and every check.
   *
   * @param value never null
   * @param trace how it came about
   * @param <T> the type of the value
   */
  record Success<T>(T value, Trace trace) implements Extraction<T> {
    /** Neither may be null. */
    public Success {
      requireNonNull(value, "value");
      requireNonNull(trace, "trace");
    }

    /** Leaves out the value, which may be personal data. */
    @Override
    public String toString() {
      return "Success[" + trace + "]";
    }
  }

  /**
   * No value, and why.
   *
   * @param error what went wrong
   * @param trace what was tried
   * @param <T> the type that the value would have had
   */
  record Failure<T>(ExtractionError error, Trace trace) implements Extraction<T> {
    /** Neither may be null. */
    public Failure {
      requireNonNull(error, "error");
      requireNonNull(trace, "trace");
    }
  }

  /** Every call to the model, with its reply and its cost. */
  Trace trace();

  /** Whether this is a {@link Success}. */
  default boolean isSuccess() {
    return this instanceof Success;
  }

  /**
   * The value.
   *
   * @throws ExtractionException if there is none; it holds the error and the trace
   */
  default T orElseThrow() {
    return orElseGet(
        error -> {
          throw new ExtractionException(error, trace());
        });
  }

  /** The value, or {@code other} after a failure. For a null, go by way of {@link #toOptional}. */
  default T orElse(T other) {
    return orElseGet(error -> other);
  }

  /** The value, or one made from the error, such as a safe default that is flagged for review. */
  default T orElseGet(Function<? super ExtractionError, ? extends T> fallback) {
    requireNonNull(fallback, "fallback");
    return this instanceof Success<T> success
        ? success.value()
        : fallback.apply(((Failure<T>) this).error());
  }

  /** The result of applying a function to the value, with the same trace. It must not give null. */
  default <U> Extraction<U> map(Function<? super T, ? extends U> mapper) {
    requireNonNull(mapper, "mapper");
    return this instanceof Failure<T> failure
        ? new Failure<>(failure.error(), trace())
        : new Success<>(mapper.apply(orElseThrow()), trace());
  }

  /** The value, or empty after a failure. */
  default Optional<T> toOptional() {
    return this instanceof Success<T> success ? Optional.of(success.value()) : Optional.empty();
  }
}
