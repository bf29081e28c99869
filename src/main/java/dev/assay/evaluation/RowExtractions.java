package dev.assay.evaluation;

import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.ExtractionError.Kind;
import dev.assay.ExtractionRun;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.RunOptions;
import dev.assay.RunStoppedException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The extractions of an evaluation's rows, in order. They come from a concurrent run for as long as
 * there is one, and are otherwise made in turn.
 */
final class RowExtractions<T> implements AutoCloseable {
  private static final Set<Kind> DOOMING = Set.of(Kind.ACCESS_DENIED, Kind.MISCONFIGURED);

  private final Extractor<T> extractor;
  private final Iterator<Input> inputs;
  private final ExtractionRun<T> run;
  private Iterator<Extraction<T>> ahead;

  RowExtractions(Extractor<T> extractor, List<Input> inputs, int concurrency) {
    this.extractor = extractor;
    this.inputs = inputs.iterator();
    this.run = extractor.extractAll(inputs, RunOptions.defaults().withConcurrency(concurrency));
    this.ahead = concurrency > 1 ? run.iterator() : Collections.emptyIterator();
  }

  Extraction<T> next() {
    Input input = inputs.next();
    return isRunning() ? ahead.next() : extractor.extract(input);
  }

  /** The error with which every other row would fail too, if that is what became of this one. */
  Optional<ExtractionError> reasonToStop(Extraction<T> extraction) {
    Optional<ExtractionError> error = errorOf(extraction);
    if (error.filter(own -> own.kind() == Kind.CANCELLED).isEmpty()) {
      return error.filter(own -> DOOMING.contains(own.kind()));
    }
    // A run cancels the rows under way when a later one dooms it.
    run.close();
    while (isRunning()) {
      Optional<ExtractionError> later = errorOf(ahead.next());
      if (later.filter(cause -> DOOMING.contains(cause.kind())).isPresent()) {
        return later;
      }
    }
    return error;
  }

  private static Optional<ExtractionError> errorOf(Extraction<?> extraction) {
    return extraction instanceof Extraction.Failure<?> failure
        ? Optional.of(failure.error())
        : Optional.empty();
  }

  private boolean isRunning() {
    try {
      return ahead.hasNext();
    } catch (RunStoppedException e) {
      ahead =
          Collections.emptyIterator(); // if its cause stops an evaluation, the next row meets it
      return false;
    }
  }

  @Override
  public void close() {
    run.close();
  }
}
