package dev.assay.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.assay.Extractor;
import dev.assay.support.Part;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SuccessThresholdTest {
  private final List<SuccessThreshold.Alert> alerts = new ArrayList<>();
  private final Extractor<Part> parts =
      Extractor.of(Part.class)
          .withProvider(StatisticsTest.AS_TOLD)
          .withListener(SuccessThreshold.below(0.8, 10, alerts::add));

  private void run(int times, String text) {
    Collections.nCopies(times, text).forEach(parts::extract);
  }

  @Test
  void callsBackOnceTheRateIsBelowAndNamesTheFields() {
    run(30, "good");
    run(2, "bad");
    assertThat(alerts).isEmpty();

    run(1, "bad");
    assertThat(alerts)
        .singleElement()
        .hasToString(
            "The success rate of Part is below 0.8 in the last 10 extractions: 70.0% first try,"
                + " 0.0% repaired, 30.0% failed {INVALID_OUTPUT=3}; look at qty (3)");
  }

  @Test
  void callsBackOncePerDrop() {
    run(50, "bad");
    assertThat(alerts)
        .singleElement()
        .satisfies(alert -> assertThat(alert.recent().count()).isEqualTo(3));

    run(10, "repair");
    run(50, "bad");
    assertThat(alerts).hasSize(2);
  }

  @Test
  void aRateThatHoversCallsBackAtMostOnceAWindow() {
    for (int i = 0; i < 25; i++) {
      run(3, "good");
      run(1, "bad");
    }

    assertThat(alerts).hasSizeBetween(1, 10);
  }

  @Test
  void aBusySchemaDoesNotHideAQuietOne() {
    for (int i = 0; i < 3; i++) {
      run(20, "good");
      parts.withSchemaVersion("rare", "1").extract("bad");
    }

    assertThat(alerts).extracting(SuccessThreshold.Alert::schemaName).containsExactly("rare");
  }

  @ParameterizedTest
  @CsvSource({"0, 10", "95, 10", "NaN, 10", "0.9, 0"})
  void rejectsWhatCannotWork(double rate, int window) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SuccessThreshold.below(rate, window, alerts::add));
  }
}
