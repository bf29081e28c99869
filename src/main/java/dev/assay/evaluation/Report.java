package dev.assay.evaluation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.assay.internal.storage.DocumentFile;
import dev.assay.internal.support.Money;
import dev.assay.provider.Usage;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * The HTML page of a run.
 *
 * @param comparison the section that sets it beside a baseline, if there is one
 * @param worse the rows that did better in the baseline
 */
record Report(EvaluationResult result, Html comparison, List<Comparison.Pair> worse) {
  private static final String PAGE =
      """
      <!DOCTYPE html>
      <html lang="en"><head><meta charset="utf-8">
      <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
      <meta name="viewport" content="width=device-width, initial-scale=1">
      <title>%1$s · Assay evaluation</title>
      <style>%2$s</style></head><body>
      <header><p class="eyebrow">Assay evaluation</p><h1>%1$s</h1><p>%3$s</p></header>
      <div class="cards">%4$s</div>
      %5$s
      <section><h2>Accuracy by field</h2>%6$s</section>
      %9$s
      <section><h2>How the rows ended</h2>%7$s</section>
      %8$s
      </body></html>
      """;

  static Report of(EvaluationResult result) {
    return new Report(result, Html.NONE, List.of());
  }

  static Report of(Comparison comparison) {
    Html section =
        Html.of(
            "<section><h2>%s</h2><p>Baseline: %s · %s<br>%s%s</p>%s%s</section>",
            verdict(comparison),
            comparison.baseline().subject().title(),
            provenance(comparison.baseline()),
            comparison.rowCounts(),
            Html.each(
                comparison.changedSettings(), change -> Html.of("<br><code>%s</code>", change)),
            Charts.intervals(comparison),
            Charts.changes(comparison));
    return new Report(comparison.candidate(), section, comparison.worsePairs());
  }

  private static String verdict(Comparison comparison) {
    if (comparison.isWorse()) {
      return "Worse than the baseline";
    }
    if (comparison.hasMoreWrongValues()) {
      return "More wrong values than the baseline";
    }
    return comparison.accuracy().low() > 0
            || comparison.validRate().low() > 0
            || comparison.wrongValues().high() < 0
        ? "Better than the baseline"
        : "These rows cannot tell it from the baseline";
  }

  void write(Path file) throws IOException {
    Html page =
        Html.of(
            PAGE,
            result.subject().title(),
            styles(),
            provenance(result),
            cards(),
            comparison,
            Charts.fields(result.fields()),
            Charts.outcomes(result.rows()),
            rows(),
            ErrorCurve.of(result.rows()));
    byte[] bytes = page.toString().getBytes(UTF_8);
    DocumentFile.replace(file, out -> out.write(bytes));
  }

  private static Html styles() throws IOException {
    try (InputStream css = requireNonNull(Report.class.getResourceAsStream("report.css"))) {
      return Html.trusted(new String(css.readAllBytes(), UTF_8));
    }
  }

  private static Html provenance(EvaluationResult run) {
    return Html.of(
        "%s · schema <code>%s</code> · prompt <code>%s</code>",
        run.rows().stream().map(row -> row.cost().model()).distinct().collect(joining(", ")),
        run.subject().schemaFingerprint(),
        run.subject().promptFingerprint());
  }

  private Html cards() {
    Score score = result.score();
    Usage usage = result.usage();
    return Html.of(
        """
        <p>Valid rows<b>%.1f%%</b>%,d of %,d</p>
        <p>Correct values<b>%.1f%%</b>%,d of %,d</p>
        <p>Wrong values returned<b>%,d</b>and %,d missed</p>
        <p>Calls<b>%,d</b>in %,.1f s%s</p>
        <p>Tokens<b>%,d</b>%,d in, %,d out%s</p>\
        """,
        100 * result.validRate(),
        result.validRows(),
        result.rows().size(),
        100 * score.accuracy(),
        score.correct(),
        score.counted(),
        score.wrong(),
        score.missed(),
        result.calls(),
        result.duration().toMillis() / 1000.0,
        result.storedRepliesSuffix(),
        usage.totalTokens(),
        usage.inputTokens(),
        usage.outputTokens(),
        Money.suffix(result.cost()));
  }

  private Html rows() {
    Set<String> shown = worse.stream().map(pair -> pair.after().id()).collect(toSet());
    List<RowResult> rest = result.rows().stream().filter(row -> !shown.contains(row.id())).toList();
    List<RowResult> others = rest.stream().filter(row -> !isFlawless(row)).toList();
    return Html.of(
        "%s%s%s%s%s%s",
        result.rows().stream().allMatch(row -> row.evidence().isEmpty())
            ? Html.NONE
            : Html.of(
                "<p class=\"key\"><span>Highlights</span> show where a row's text has the values"
                    + " that were returned, right or wrong.</p>"),
        heading("Rows that got worse", worse.size()),
        Html.each(worse, pair -> row(pair.after(), ", was " + pair.before().outcome())),
        heading(worse.isEmpty() ? "Rows with misses" : "Other rows with misses", others.size()),
        Html.each(others, row -> row(row, "")),
        folded(rest.stream().filter(Report::isFlawless).toList()));
  }

  private static boolean isFlawless(RowResult row) {
    return row.isValid() && row.misses().isEmpty();
  }

  private static Html folded(List<RowResult> flawless) {
    return flawless.isEmpty()
        ? Html.NONE
        : Html.of(
            "<details><summary>%s</summary>%s</details>",
            heading("Rows without a miss", flawless.size()),
            Html.each(flawless, row -> row(row, "")));
  }

  private static Html heading(String title, int rows) {
    return rows == 0 ? Html.NONE : Html.of("<h2>%s <span>%,d</span></h2>", title, rows);
  }

  private static Html row(RowResult row, String earlier) {
    return Html.of(
        """
        <article><h3><bdi>%s</bdi><span>%s%s</span></h3>
        <pre dir="auto" tabindex="0">
        %s</pre>
        %s</article>\
        """,
        row.id(),
        row.outcome(),
        earlier,
        Highlights.of(row.text(), row.evidence()),
        isFlawless(row) ? Html.NONE : faults(row));
  }

  private static Html faults(RowResult row) {
    return Html.of(
        "<div>%s%s</div>",
        row.failure()
            .map(failure -> Html.of("<p class=\"error\">%s</p>", failure.message()))
            .orElse(Html.NONE),
        row.misses().isEmpty()
            ? Html.NONE
            : Html.of(
                "<table><tr><th>Field</th><th>Expected</th><th>Got</th></tr>%s</table>",
                Html.each(row.misses(), Report::miss)));
  }

  private static Html miss(Miss miss) {
    return Html.of(
        "<tr><td><code>%s</code></td><td>%s</td><td>%s</td></tr>",
        Charts.pathName(miss.path()),
        value("expected", miss.expected()),
        value("got", miss.actual()));
  }

  private static Html value(String style, Optional<String> json) {
    return json.map(text -> Html.of("<code class=\"%s\">%s</code>", style, text))
        .orElse(Html.of("<em>nothing</em>"));
  }
}
