package dev.assay.accuracy;

import dev.assay.evaluation.EvaluationResult;
import dev.assay.evaluation.RowResult;
import dev.assay.evaluation.Score;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Usage;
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
  private Usage usage = Usage.NONE;

  Tally add(EvaluationResult result) {
    return add(result.rows(), result.calls(), result.usage());
  }

  private Tally add(List<RowResult> more, int moreCalls, Usage tokens) {
    rows.addAll(more);
    calls += moreCalls;
    usage = usage.plus(tokens);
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
        "%s: %s, %s, errors %s%n",
        name,
        figures(percentCorrect()),
        cost(),
        rows.stream().flatMap(row -> row.errorKind().stream()).toList());
  }

  void reportOnly(List<String> ids, String name) {
    Tally some = new Tally();
    rows.stream().filter(row -> ids.contains(row.id())).forEach(some.rows::add);
    System.out.println(name + ": " + some.figures(some.percentCorrect()));
  }

  /** The sets weigh the same in the mean, however many fields they have. */
  static void reportTogether(String name, List<Tally> sets) {
    Tally all = new Tally();
    sets.forEach(set -> all.add(set.rows, set.calls, set.usage));
    double mean = sets.stream().mapToDouble(Tally::percentCorrect).average().orElseThrow();
    System.out.println(name + ", all sets: " + all.figures(mean) + ", " + all.cost());
  }

  private double percentCorrect() {
    return 100.0 * sum(Score::correct) / sum(Score::counted);
  }

  private String figures(double percentCorrect) {
    return String.format(
        Locale.ROOT,
        "%d of %d valid, %.1f%% of fields correct, %d wrong values",
        rows.stream().filter(RowResult::isValid).count(),
        rows.size(),
        percentCorrect,
        sum(Score::wrong));
  }

  private String cost() {
    return "%d calls, %d tokens in and %d out"
        .formatted(calls, usage.inputTokens(), usage.outputTokens());
  }

  int sum(ToIntFunction<Score> count) {
    return rows.stream().map(RowResult::score).mapToInt(count).sum();
  }
}
