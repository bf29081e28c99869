package dev.assay.evaluation;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The report's charts, drawn with styled elements so that they need no script. */
final class Charts {
  private Charts() {}

  /** A bar for each field, the weakest first. */
  static Html fields(Map<String, Score> fields) {
    List<Map.Entry<String, Score>> weakestFirst =
        fields.entrySet().stream()
            .sorted(Comparator.comparingDouble(field -> field.getValue().accuracy()))
            .toList();
    return Html.of(
        """
        <p class="legend"><i class="good"></i>correct <i class="bad"></i>wrong <i class="gap"></i>missed</p>
        <table class="chart">%s</table>\
        """,
        Html.each(weakestFirst, field -> field(field.getKey(), field.getValue())));
  }

  private static Html field(String name, Score score) {
    return Html.of(
        """
        <tr><th><code>%s</code></th><td><div class="bar">%s%s%s</div></td>
        <td class="figure"><b>%.1f%%</b> of %d</td></tr>\
        """,
        pathName(name),
        segment("good", score.correct(), "correct"),
        segment("bad", score.wrong(), "wrong"),
        segment("gap", score.missed(), "missed"),
        100 * score.accuracy(),
        score.counted());
  }

  static String pathName(String path) {
    return path.isEmpty() ? "(the value)" : path;
  }

  /** A bar for each way in which rows ended, the commonest first. */
  static Html outcomes(List<RowResult> rows) {
    List<List<RowResult>> groups =
        rows.stream()
            .collect(groupingBy(Charts::outcome, TreeMap::new, Collectors.toList()))
            .values()
            .stream()
            .sorted(Comparator.comparingInt(group -> -group.size()))
            .toList();
    return Html.of(
        "<table class=\"chart\">%s</table>",
        Html.each(
            groups,
            group ->
                Html.of(
                    """
                    <tr><th>%s</th><td><div class="bar">%s%s</div></td>
                    <td class="figure"><b>%d</b> of %d</td></tr>\
                    """,
                    outcome(group.get(0)),
                    segment(group.get(0).isValid() ? "good" : "bad", group.size(), "rows"),
                    segment("rest", rows.size() - group.size(), "other rows"),
                    group.size(),
                    rows.size())));
  }

  private static String outcome(RowResult row) {
    if (row.errorKind().isPresent()) {
      return row.outcome();
    }
    return row.cost().calls() + row.cost().storedReplies() > 1
        ? "Valid after more calls"
        : "Valid after one call";
  }

  private static Html segment(String style, int count, String meaning) {
    return count == 0
        ? Html.NONE
        : Html.of(
            "<span class=\"%s\" style=\"flex:%d\" title=\"%d %s\"></span>",
            style, count, count, meaning);
  }

  /** The intervals on one axis, with no change in its middle. */
  static Html intervals(Comparison comparison) {
    double reach =
        Stream.of(comparison.accuracy(), comparison.wrongValues(), comparison.validRate())
            .mapToDouble(difference -> Math.max(-difference.low(), difference.high()))
            .max()
            .orElseThrow();
    double end = Math.ceil(reach * 10) / 10;
    return Html.of(
        """
        <table class="chart">%s%s%s
        <tr><th></th><td><div class="ticks"><span>%+.0f</span><span>no change</span><span>%+.0f</span></div></td>
        <td class="figure">points, with 95%% intervals</td></tr></table>\
        """,
        interval("Correct values", comparison.accuracy(), end, true),
        interval("Wrong values", comparison.wrongValues(), end, false),
        interval("Valid rows", comparison.validRate(), end, true),
        -100 * end,
        100 * end);
  }

  /** The change in each field, in colour where it is beyond chance. */
  static Html changes(Comparison comparison) {
    Map<String, Difference> wrong = comparison.wrongValuesByField();
    return Html.of(
        "<table class=\"changes\"><tr><th>Field</th><th>Correct values</th><th>Wrong"
            + " values</th></tr>%s</table>",
        Html.each(
            comparison.accuracyByField().entrySet(),
            field ->
                Html.of(
                    "<tr><th><code>%s</code></th>%s%s</tr>",
                    pathName(field.getKey()),
                    change(field.getValue(), true),
                    change(requireNonNull(wrong.get(field.getKey())), false))));
  }

  private static Html change(Difference difference, boolean moreIsBetter) {
    return Html.of(
        "<td class=\"%s\">%.1f%% → %.1f%%</td>",
        difference.isWithinChance()
            ? ""
            : (difference.low() > 0) == moreIsBetter ? "better" : "worse",
        100 * difference.before(),
        100 * difference.after());
  }

  private static Html interval(
      String name, Difference difference, double end, boolean moreIsBetter) {
    DoubleUnaryOperator position = change -> 50 + 50 * change / end;
    return Html.of(
        """
        <tr><th>%s<small>%.1f%% → %.1f%%</small></th><td><div class="axis">
        <span class="%s" style="left:%.1f%%;right:%.1f%%"></span><b style="left:%.1f%%"></b></div></td>
        <td class="figure"><b>%+.1f</b> (%+.1f to %+.1f)</td></tr>\
        """,
        name,
        100 * difference.before(),
        100 * difference.after(),
        difference.isWithinChance()
            ? "unsure"
            : (difference.low() > 0) == moreIsBetter ? "good" : "bad",
        position.applyAsDouble(difference.low()),
        100 - position.applyAsDouble(difference.high()),
        position.applyAsDouble(difference.change()),
        100 * difference.change(),
        100 * difference.low(),
        100 * difference.high());
  }
}
