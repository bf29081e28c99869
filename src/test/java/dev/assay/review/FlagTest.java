package dev.assay.review;

import static dev.assay.support.Results.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.assay.Extraction;
import dev.assay.ExtractionRun;
import dev.assay.ExtractionStream;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Issue;
import dev.assay.Verdict;
import dev.assay.monitoring.MicrometerListeners;
import dev.assay.monitoring.Statistics;
import dev.assay.provider.Reply;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FlagTest {
  private static final String MANY = json("{'name':'hinge','qty':600}");
  private static final Extractor<Part> PARTS =
      Extractor.of(Part.class)
          .withCheck(
              (part, input) ->
                  part.qty() > 100 ? Verdict.flag("qty", "is unusually large") : Verdict.pass());

  @Test
  void aFlaggedValueIsAcceptedWithNoFurtherCall() {
    Extraction<Part> result = PARTS.withProvider(FakeProvider.replying(MANY)).extract("600 hinges");

    assertThat(result.orElseThrow()).isEqualTo(new Part("hinge", 600));
    assertThat(result.trace().needsReview())
        .extracting(Issue::message)
        .containsExactly("qty: is unusually large");
    assertThat(result.trace().attempts())
        .singleElement()
        .satisfies(attempt -> assertThat(attempt.issues()).isEmpty());
    assertThat(result.trace().render()).contains("needs review: qty: is unusually large");
  }

  @Test
  void theFlagOfAnAnswerThatWasRepairedIsNeitherSentNorKept() {
    FakeProvider model = FakeProvider.replying(MANY, Part.GOOD);

    Extraction<Part> result =
        PARTS
            .withCheck(
                (part, input) ->
                    part.qty() == 6 ? Verdict.pass() : Verdict.repair("qty", "is not in the text"))
            .withProvider(model)
            .extract("6 hinges");

    assertThat(result.trace().needsReview()).isEmpty();
    assertThat(result.trace().rejectedAnswer()).isEmpty();
    assertThat(model.requests().get(1).messages().get(2).text())
        .contains("is not in the text")
        .doesNotContain("unusually");
  }

  @Test
  void aFailureNeedsNoReview() {
    Extraction<Part> result =
        PARTS
            .withCheck((part, input) -> Verdict.reject("", "no"))
            .withProvider(FakeProvider.replying(MANY))
            .extract("600 hinges");

    assertThat(result).isInstanceOf(Extraction.Failure.class);
    assertThat(result.trace().needsReview()).isEmpty();
  }

  @Test
  void streamsRunsAndPartsCarryTheFlag() {
    Extractor<Part> parts = PARTS.withProvider(request -> Reply.of(MANY));
    List<Extraction<Part>> results = new ArrayList<>();

    try (ExtractionStream<Part> stream = parts.stream("600 hinges");
        ExtractionRun<Part> run = parts.extractAll(List.of(Input.of("600 hinges")))) {
      results.add(stream.result());
      run.forEach(results::add);
    }
    results.add(parts.withPartLength(200).extract("We need 600 of the hinge.\n".repeat(20)));

    assertThat(results)
        .hasSize(3)
        .allSatisfy(
            result ->
                assertThat(result.trace().needsReview())
                    .extracting(Issue::path)
                    .containsExactly("qty"));
  }

  @Test
  void statisticsAndMetersCountTheShareFlagged() {
    Statistics statistics = Statistics.create();
    SimpleMeterRegistry meters = new SimpleMeterRegistry();
    Extractor<Part> watched =
        PARTS
            .withListener(statistics)
            .withListener(MicrometerListeners.meters(meters))
            .withMaxAttempts(1)
            .withProvider(FakeProvider.replying(MANY, Part.GOOD, Part.GOOD, Part.BAD));

    for (int i = 0; i < 4; i++) {
      watched.extract("hinges");
    }

    assertThat(statistics.total().flaggedRate()).isEqualTo(0.25);
    assertThat(statistics.total().successRate()).isEqualTo(0.75);
    assertThat(statistics.total().flaggedFields()).containsExactly(entry("qty", 1L));
    assertThat(statistics.total().toString()).contains("25.0% flagged");
    assertThat(meters.get("assay.flagged").counter().count()).isEqualTo(1);
    assertThat(
            meters
                .get("assay.flagged.fields")
                .tags("field", "qty", "code", "check")
                .counter()
                .count())
        .isEqualTo(1);
  }
}
