package dev.assay.accuracy;

import dev.assay.evaluation.EvaluationResult;
import dev.assay.evaluation.RowResult;
import dev.assay.evaluation.Score;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToIntFunction;

/** The rows of one or more evaluations, as one line of figures and one file of answers. */
final class Tally {
  private final List<RowResult> rows = new ArrayList<>();
  private int calls;

  Tally add(EvaluationResult result) {
    rows.addAll(result.rows());
    calls += result.calls();
    return this;
  }

  List<RowResult> rows() {
    return rows;
  }

  /** Prints the figures, and leaves the answers in {@code target/accuracy} for other scorers. */
  void report(String name) throws IOException {
    Path folder =
        Files.createDirectories(Path.of(System.getProperty("assay.out", "target/accuracy")));
    Files.write(
        folder.resolve(name + ".jsonl"),
        rows.stream()
            .map(
                row ->
                    "{\"id\":"
                        + Json.quote(row.id())
                        + ",\"value\":"
                        + row.answer().orElse("null")
                        + "}")
            .toList());
    System.out.printf(
        Locale.ROOT,
        "%s: %d of %d valid, %.1f%% of %d fields correct, %d wrong values, %d calls, errors %s%n",
        name,
        rows.stream().filter(RowResult::isValid).count(),
        rows.size(),
        100.0 * sum(Score::correct) / sum(Score::counted),
        sum(Score::counted),
        sum(Score::wrong),
        calls,
        rows.stream().flatMap(row -> row.errorKind().stream()).toList());
  }

  int sum(ToIntFunction<Score> count) {
    return rows.stream().map(RowResult::score).mapToInt(count).sum();
  }
}
