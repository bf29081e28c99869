package dev.assay.evaluation;

import dev.assay.internal.review.JudgedValue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The report's chart of the share wrong against the share accepted, the most confident first. */
final class ErrorCurve {
  private static final int MOST_POINTS = 300;
  private static final int FEW_POINTS = 40;

  /** What a threshold on confidence accepts, and how much of that is wrong, in per cent. */
  private record Point(double accepted, double wrong) {}

  private ErrorCurve() {}

  /** Nothing, for a run without confidences. */
  static Html of(List<RowResult> rows) {
    List<JudgedValue> values =
        rows.stream()
            .flatMap(row -> Calibrator.leftToThePolicy(row.rated()).stream())
            .sorted(Comparator.comparingDouble(judged -> -judged.value().confidence()))
            .toList();
    if (values.isEmpty()) {
      return Html.NONE;
    }
    List<Point> points = points(values);
    double highest = points.stream().mapToDouble(Point::wrong).max().orElseThrow();
    int top =
        4
            * IntStream.of(1, 2, 5, 10, 15, 20, 25)
                .filter(step -> 4 * step >= highest)
                .findFirst()
                .orElse(25);
    return Html.of(
        """
        <section><h2>Error against the share accepted</h2>
        <p>Of %,d values and empty fields, the most confident are accepted first. This describes these rows;
        only a policy from <code>calibrate</code> promises a rate for others.</p>
        <svg class="curve" role="img" aria-label="%.1f%% are wrong when all are accepted">
        <text x="-3.2em" y="-1.3em">wrong, of those accepted</text>%s%s%s
        <text x="50%%" y="100%%" dy="3em" text-anchor="middle">share accepted</text></svg></section>\
        """,
        values.size(),
        points.get(points.size() - 1).wrong(),
        Html.each(List.of(0, 1, 2, 3, 4), quarter -> grid(quarter, top)),
        Html.each(
            IntStream.range(1, points.size()).boxed().toList(),
            i -> segment(points.get(i - 1), points.get(i), top)),
        Html.each(points, point -> dot(point, top, points.size() <= FEW_POINTS)));
  }

  /** No threshold parts values that tie, so a point comes only after the last of them. */
  private static List<Point> points(List<JudgedValue> values) {
    List<Point> points = new ArrayList<>();
    int wrong = 0;
    int drawn = 0;
    for (int taken = 1; taken <= values.size(); taken++) {
      JudgedValue last = values.get(taken - 1);
      wrong += last.correct() ? 0 : 1;
      if (taken == values.size()
          || (values.get(taken).value().confidence() < last.value().confidence()
              && taken - drawn > values.size() / MOST_POINTS)) {
        points.add(new Point(100.0 * taken / values.size(), 100.0 * wrong / taken));
        drawn = taken;
      }
    }
    return points;
  }

  private static Html grid(int quarter, int top) {
    return Html.of(
        """
        <line x2="100%%" y1="%1$d%%" y2="%1$d%%"/><text x="-8" y="%1$d%%" dy=".35em" text-anchor="end">%2$d%%</text>
        <text x="%3$d%%" y="100%%" dy="1.5em" text-anchor="middle">%3$d%%</text>\
        """,
        100 - 25 * quarter, top * quarter / 4, 25 * quarter);
  }

  private static Html segment(Point from, Point to, int top) {
    return Html.of(
        "<line class=\"error-rate\" x1=\"%.2f%%\" y1=\"%.2f%%\" x2=\"%.2f%%\" y2=\"%.2f%%\"/>",
        from.accepted(), height(from, top), to.accepted(), height(to, top));
  }

  private static Html dot(Point point, int top, boolean shown) {
    return Html.of(
        "<circle cx=\"%.2f%%\" cy=\"%.2f%%\" r=\"4\" opacity=\"%d\"><title>%.1f%% accepted, %.1f%%"
            + " of them wrong</title></circle>",
        point.accepted(), height(point, top), shown ? 1 : 0, point.accepted(), point.wrong());
  }

  private static double height(Point point, int top) {
    return 100 - 100 * point.wrong() / top;
  }
}
