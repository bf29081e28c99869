package dev.assay.monitoring;

import static java.util.Objects.requireNonNull;

import dev.assay.ExtractionEvent;
import dev.assay.ExtractionListener;
import dev.assay.Trace;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Calls back when a schema's recent success rate drops too low. Thread-safe.
 *
 * <pre>{@code
 * invoices.withListener(SuccessThreshold.below(0.95, 200, alert -> page(alert.toString())));
 * }</pre>
 *
 * <p>Each schema name has a window of its own, whatever the model or version; the 1,000 that last
 * had a result are kept.
 */
public final class SuccessThreshold implements ExtractionListener {
  private final double rate;
  private final int size;
  private final Consumer<Alert> callback;
  private final Recent<String, Window> windows = new Recent<>();

  private SuccessThreshold(double rate, int size, Consumer<Alert> callback) {
    this.rate = rate;
    this.size = size;
    this.callback = callback;
  }

  /**
   * Watches the last {@code window} results. The callback runs on the thread of the failure that
   * takes the rate below {@code rate}, or that leaves a window which is still filling no way to
   * reach it. It runs once for each drop: not again until the rate has recovered and a window's
   * worth of results has passed.
   *
   * @throws IllegalArgumentException unless {@code 0 < rate <= 1} and the window is positive
   */
  public static SuccessThreshold below(double rate, int window, Consumer<Alert> callback) {
    if (!(rate > 0 && rate <= 1)) {
      throw new IllegalArgumentException(
          "rate must be above 0 and at most 1, such as 0.95, got " + rate);
    }
    if (window < 1) {
      throw new IllegalArgumentException("window must be at least 1, got " + window);
    }
    return new SuccessThreshold(rate, window, requireNonNull(callback, "callback"));
  }

  @Override
  public void onResult(ExtractionEvent.Finished event) {
    String schema = event.trace().schemaName();
    // The callback runs outside the lock, so that a slow one holds up no other extraction.
    add(schema, Sample.of(event.result()))
        .map(recent -> new Alert(schema, rate, recent))
        .ifPresent(callback);
  }

  private synchronized Optional<Tally> add(String schema, Sample sample) {
    return windows.get(schema, Window::new).add(sample);
  }

  private final class Window {
    private final Deque<Sample> samples = new ArrayDeque<>();
    private int failures;
    private int quietFor;
    private boolean recovered = true;

    /** Gives the window's tally if this sample calls for an alert. */
    Optional<Tally> add(Sample sample) {
      samples.add(sample);
      failures += failuresIn(sample);
      if (samples.size() > size) {
        failures -= failuresIn(samples.remove());
      }
      quietFor = Math.max(0, quietFor - 1);
      boolean low = (double) (size - failures) / size < rate;
      recovered |= !low;
      if (!low || !recovered || quietFor > 0 || sample.outcome() != ResultKind.FAILED) {
        return Optional.empty();
      }
      recovered = false;
      quietFor = size;
      Counts counts = new Counts();
      samples.forEach(counts::add);
      return Optional.of(new Tally(counts));
    }

    private static int failuresIn(Sample sample) {
      return sample.outcome() == ResultKind.FAILED ? 1 : 0;
    }
  }

  /** A success rate has dropped. Immutable. */
  public static final class Alert {
    private final String schemaName;
    private final double threshold;
    private final Tally recent;

    private Alert(String schemaName, double threshold, Tally recent) {
      this.schemaName = schemaName;
      this.threshold = threshold;
      this.recent = recent;
    }

    /** Whose rate it is, as in {@link Trace#schemaName()}. */
    public String schemaName() {
      return schemaName;
    }

    /** The results in the window. {@link Tally#failingFields()} names the fields to look at. */
    public Tally recent() {
      return recent;
    }

    /** One line for whoever is on call, with the kinds and the fields to look at. Safe to log. */
    @Override
    public String toString() {
      return "The success rate of "
          + schemaName
          + " is below "
          + threshold
          + " in the last "
          + recent;
    }
  }
}
