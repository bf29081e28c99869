package dev.assay.evaluation;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.document.Documents;
import dev.assay.internal.document.InputAccess;
import dev.assay.internal.storage.LabelledRow;
import dev.assay.internal.storage.RowReader;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Labelled rows, and how to judge answers against them. Immutable, so one evaluation can measure
 * several extractors alike.
 *
 * <pre>{@code
 * Evaluation evaluation = Evaluation.of(Path.of("invoices.jsonl"));
 * EvaluationResult before = evaluation.run(invoices);
 * EvaluationResult after = evaluation.run(invoices.withInstructions("Dates are day first."));
 * after.comparedTo(before).assertNoRegression();
 * }</pre>
 */
public final class Evaluation {
  private static final Logger LOG = LoggerFactory.getLogger(Evaluation.class);

  private final List<LabelledRow> rows;
  private final Marker marker;
  private final Consumer<? super EvaluationProgress> listener;
  private final int concurrency;

  private Evaluation(
      List<LabelledRow> rows,
      Marker marker,
      Consumer<? super EvaluationProgress> listener,
      int concurrency) {
    this.concurrency = concurrency;
    this.rows = rows;
    this.marker = marker;
    this.listener = listener;
  }

  /**
   * Reads JSON Lines, or one JSON array, in UTF-8. Each row has an {@code id}, a {@code text} or a
   * {@code file}, the {@code expected} value in the schema's names, and perhaps a {@code context}.
   * In {@code expected}, null says that there should be no value, and a property that is left out
   * is not judged.
   *
   * <p>A {@code file} is a path relative to the rows' file, which {@link Documents} reads now. A
   * row that has both is read from its text, and the file adds its pages if it still gives that
   * text.
   *
   * @throws IOException if the file cannot be read; for a bad row or a bad document, it names the
   *     line and the cause
   */
  public static Evaluation of(Path labelledRows) throws IOException {
    return of(labelledRows, Documents::read);
  }

  /**
   * Like {@link #of(Path)}, and reads the rows' files in your way, such as {@code file ->
   * Documents.read(file, options)}.
   */
  public static Evaluation of(Path labelledRows, Function<Path, Input> documents)
      throws IOException {
    RowReader reader = new RowReader(labelledRows, requireNonNull(documents, "documents"));
    return new Evaluation(
        reader.forEvaluation(), new Marker(List.of(), List.of()), progress -> {}, 1);
  }

  /** Adds a leniency for every field. A value is correct if any leniency accepts it. */
  public Evaluation withLeniency(Leniency leniency) {
    return withLeniency("", leniency);
  }

  /**
   * Adds a leniency for one field and all that lies inside it.
   *
   * @param field such as {@code vendor}, {@code lines[].item}, or {@code stock.*} for a map's
   *     values
   */
  public Evaluation withLeniency(String field, Leniency leniency) {
    Tolerance tolerance = leniency.at(requireNonNull(field, "field"));
    return new Evaluation(
        rows,
        new Marker(plus(marker.tolerances(), tolerance), marker.ignored()),
        listener,
        concurrency);
  }

  /** Adds a field that is not judged, such as free text, or a label that the schema lacks. */
  public Evaluation withIgnored(String field) {
    List<String> ignored = plus(marker.ignored(), requireNonNull(field, "field"));
    return new Evaluation(rows, new Marker(marker.tolerances(), ignored), listener, concurrency);
  }

  private static <E> List<E> plus(List<E> list, E element) {
    return Stream.concat(list.stream(), Stream.of(element)).toList();
  }

  /**
   * Tells this listener of each row when it is done; {@code System.out::println} will do. If it
   * throws, that is logged and the run goes on.
   */
  public Evaluation withProgress(Consumer<? super EvaluationProgress> listener) {
    return new Evaluation(rows, marker, requireNonNull(listener, "listener"), concurrency);
  }

  /**
   * Extracts from this many rows at a time, as {@link Extractor#extractAll} does. The rows are
   * still judged and reported in order, on the calling thread. The default, 1, extracts on that
   * thread too, so that scripted replies meet their rows.
   *
   * @throws IllegalArgumentException unless it is positive
   */
  public Evaluation withConcurrency(int rowsAtOnce) {
    if (rowsAtOnce < 1) {
      throw new IllegalArgumentException("The concurrency must be 1 or more, got " + rowsAtOnce);
    }
    return new Evaluation(rows, marker, listener, rowsAtOnce);
  }

  /**
   * Extracts from each row. A row that fails misses its labelled fields. With {@link
   * Extractor#withReplyStore}, only requests that no earlier run has made are paid for.
   *
   * @throws IllegalArgumentException before any call, if a label or a leniency does not fit the
   *     extractor's schema
   * @throws EvaluationStoppedException after {@code ACCESS_DENIED}, {@code MISCONFIGURED} or an
   *     interrupt, since every other row would fail too; or if a leniency throws
   */
  public <T> EvaluationResult run(Extractor<T> extractor) {
    Field schema = Field.rootOf(parse(extractor.jsonSchema()));
    requireFit(schema);
    List<Input> inputs = rows.stream().map(row -> InputAccess.get().heldOut(row.input())).toList();
    List<RowResult> done = new ArrayList<>();
    Subject subject = null;
    try (RowExtractions<T> extractions = new RowExtractions<>(extractor, inputs, concurrency)) {
      for (LabelledRow row : rows) {
        Extraction<T> extraction = extractions.next();
        subject = subject == null ? Subject.of(extraction.trace(), extractor.settings()) : subject;
        Optional<ExtractionError> stop = extractions.reasonToStop(extraction);
        if (stop.isPresent()) {
          throw new EvaluationStoppedException(
              stop.get(), new EvaluationResult(subject, done), rows.size());
        }
        try {
          JsonNode answer = parse(extraction.map(extractor::toJson).orElse("null"));
          done.add(RowResult.of(row, extraction, answer, marker, schema));
        } catch (RuntimeException e) {
          throw new EvaluationStoppedException(
              row, e, new EvaluationResult(subject, done), rows.size());
        }
        tell(new EvaluationProgress(done.get(done.size() - 1), done.size(), rows.size()));
      }
    }
    return new EvaluationResult(requireNonNull(subject), done);
  }

  private void tell(EvaluationProgress progress) {
    try {
      listener.accept(progress);
    } catch (RuntimeException e) {
      // Its message may quote the row.
      LOG.warn("The progress listener threw {} at {}", e.getClass().getName(), progress);
      LOG.debug("The progress listener threw", e);
    }
  }

  private void requireFit(Field schema) {
    for (Tolerance tolerance : marker.tolerances()) {
      if (!schema.contains(tolerance.path())) {
        throw new IllegalArgumentException(
            "A leniency is for "
                + Json.quote(tolerance.path())
                + ", which is not in the schema; use the JSON's names, as in lines[].item");
      }
    }
    for (LabelledRow row : rows) {
      Optional<String> fault = marker.faultIn(row.expected(), schema);
      if (fault.isPresent()) {
        throw new IllegalArgumentException(row.place() + ": " + fault.get());
      }
    }
  }

  private static JsonNode parse(String json) {
    try {
      return Json.read(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }
}
