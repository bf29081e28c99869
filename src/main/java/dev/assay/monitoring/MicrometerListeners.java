package dev.assay.monitoring;

import static java.util.Objects.requireNonNull;

import dev.assay.ExtractionListener;
import dev.assay.internal.support.OptionalLibrary;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.ObservationRegistry;

/**
 * Listeners that report to Micrometer. They need the optional dependency {@code
 * io.micrometer:micrometer-core}, which nothing else in Assay loads. No tag or attribute holds an
 * input, its id, a reply or an exception's message.
 */
@SuppressWarnings("exports") // Whoever has a registry to pass already reads its module.
public final class MicrometerListeners {
  private MicrometerListeners() {}

  /**
   * Like {@link #meters(MeterRegistry)}, with Micrometer's global registry.
   *
   * @throws IllegalStateException if Micrometer is not on the class path
   */
  public static ExtractionListener meters() {
    new OptionalLibrary(
            "io.micrometer:micrometer-core",
            "requires micrometer.core; requires micrometer.commons;")
        .require("io.micrometer.core.instrument.Metrics", "Meters need");
    return Meters.global();
  }

  /**
   * Records the timer {@code assay.results}, and the counters {@code assay.attempts}, {@code
   * assay.tokens}, {@code assay.issues}, {@code assay.retries} and {@code assay.dead.letters.lost}.
   */
  public static ExtractionListener meters(MeterRegistry registry) {
    return new Meters(requireNonNull(registry, "registry"));
  }

  /**
   * Observes each extraction as {@code assay.extraction}, and each call within it as {@code
   * assay.call}. With Micrometer's OpenTelemetry bridge they are spans with the GenAI attribute
   * names. Each is current while it lasts, so the spans of an HTTP client or a check nest inside.
   */
  public static ExtractionListener observations(ObservationRegistry registry) {
    return new Observations(requireNonNull(registry, "registry"));
  }
}
