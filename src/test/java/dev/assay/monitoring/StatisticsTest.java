package dev.assay.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Verdict;
import dev.assay.provider.Provider;
import dev.assay.provider.Reply;
import dev.assay.provider.Usage;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StatisticsTest {
  /** Is right at once, right after a repair, or never right, as the text says. */
  static final Provider AS_TOLD =
      request -> {
        String text = request.messages().get(0).text();
        boolean good =
            text.contains("good") || (text.contains("repair") && request.messages().size() > 1);
        return Reply.of(good ? Part.GOOD : Part.BAD).withUsage(Usage.of(10, 2));
      };

  private final Statistics statistics = Statistics.create();
  private final Extractor<Part> parts =
      Extractor.of(Part.class).withProvider(AS_TOLD).withListener(statistics);

  @Test
  void countsRatesKindsFieldsAndTokens() {
    Stream.of("good", "good", "repair", "bad", " ").forEach(parts::extract);

    Tally total = statistics.total();
    assertThat(total.count()).isEqualTo(5);
    assertThat(total.successRate()).isEqualTo(0.6);
    assertThat(total.usage()).isEqualTo(Usage.of(70, 14));
    assertThat(total)
        .hasToString(
            "5 extractions: 40.0% first try, 20.0% repaired, 40.0% failed {INVALID_OUTPUT=1,"
                + " EMPTY_INPUT=1}; look at qty (2)");
  }

  @Test
  void keepsModelsSchemasAndPromptsApart() {
    parts.extract("good");
    parts.withMaxAttempts(1).extract("good");
    parts.withInstructions("Count twice.").extract("good");
    parts.withSchemaVersion("Part", "2").extract("bad");
    parts.withProvider(FakeProvider.replying(Part.GOOD)).extract("good");

    assertThat(statistics.byGroup().values())
        .extracting(Tally::count)
        .containsExactlyInAnyOrder(2L, 1L, 1L, 1L);
    assertThat(statistics.byGroup())
        .allSatisfy(
            (group, tally) ->
                assertThat(tally.failedRate())
                    .isEqualTo(group.schemaVersion().isPresent() ? 1 : 0));
  }

  @Test
  void snapshotsDoNotChange() {
    Tally before = statistics.total();
    Map<Statistics.Group, Tally> groups = statistics.byGroup();
    parts.extract("bad");

    assertThat(groups).isEmpty();
    assertThat(before.successRate()).isZero();
    assertThat(before.failingFields()).isEmpty();
    assertThat(before.latency(0.5)).isZero();
    assertThat(before.meanLatency()).isZero();
    assertThat(statistics.total().failingFields()).isUnmodifiable();
  }

  @Test
  void staysBoundedAndKeepsWhatIsFrequent() {
    Extractor<Part> fussy =
        parts
            .withMaxAttempts(1)
            .withCheck(
                (part, input) ->
                    Verdict.repair("name", "no")
                        .and(Verdict.repair(input.id().orElseThrow(), "no")));
    for (int i = 0; i < 3_000; i++) {
      fussy
          .withSchemaVersion("part", i % 2 == 0 ? "busy" : "v" + i)
          .extract(Input.of("good").withId("field" + i));
    }

    assertThat(statistics.total().count()).isEqualTo(3_000);
    assertThat(statistics.byGroup()).hasSize(1_000);
    assertThat(statistics.byGroup().values()).extracting(Tally::count).contains(1_500L);
    assertThat(statistics.total().failingFields()).hasSizeLessThanOrEqualTo(100);
    assertThat(statistics.total().failingFields().get("name")).isBetween(2_940L, 3_000L);
  }

  @Test
  void losesNothingAcrossThreadsAndKnowsTheLatenciesToFivePercent() {
    List<Duration> times =
        IntStream.range(0, 1_000)
            .parallel()
            .mapToObj(i -> parts.extract(i % 4 == 0 ? "repair" : "good").trace().duration())
            .sorted()
            .toList();

    Tally total = statistics.total();
    assertThat(total.count()).isEqualTo(1_000);
    assertThat(total.repairedRate()).isEqualTo(0.25);
    assertThat(total.latency(1)).isEqualTo(times.get(999));
    assertThat(total.latency(0.5)).isCloseTo(times.get(499), times.get(499).dividedBy(20));
    assertThat(total.latency(0.95)).isCloseTo(times.get(949), times.get(949).dividedBy(20));
    assertThatIllegalArgumentException().isThrownBy(() -> total.latency(95));
  }
}
