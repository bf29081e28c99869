package dev.assay.cost;

import static dev.assay.cost.Billing.inputs;
import static dev.assay.cost.Billing.money;
import static dev.assay.cost.Billing.priced;
import static dev.assay.cost.Billing.says;
import static dev.assay.support.Part.BAD;
import static dev.assay.support.Part.GOOD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.assay.Attempt;
import dev.assay.DeadLetter;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.RunOptions;
import dev.assay.RunProgress;
import dev.assay.Trace;
import dev.assay.evaluation.Evaluation;
import dev.assay.evaluation.EvaluationResult;
import dev.assay.monitoring.MicrometerListeners;
import dev.assay.monitoring.Statistics;
import dev.assay.store.ReplyStore;
import dev.assay.support.ModelServer;
import dev.assay.support.Part;
import dev.assay.testing.Recording;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each reply of these servers costs 0.3, which no double holds. */
class CostReportingTest {
  private final ModelServer right = ModelServer.start(says(GOOD, 20));
  private final ModelServer wrong = ModelServer.start(says(BAD, 20));
  private final Extractor<Part> parts = Extractor.of(Part.class).withProvider(priced(right));

  @TempDir Path folder;

  @AfterEach
  void closeServers() {
    right.close();
    wrong.close();
  }

  @Test
  void aTraceSumsItsAttempts() {
    Trace trace =
        parts.withProvider(priced(wrong)).withFallbacks(priced(right)).extract("hinges").trace();

    assertThat(trace.cost()).hasValue(money("1.2"));
    assertThat(trace.toString()).contains("80 out, cost 1.2, ");
    assertThat(trace.render()).contains("80 out, cost 1.2, ", "20 out, cost 0.3, ");
  }

  @Test
  void oneReplyWithoutAPriceMakesTheSumUnknown() {
    Statistics statistics = Statistics.create();
    Extractor<Part> mixed =
        parts.withProvider(priced(wrong)).withMaxAttempts(1).withFallbacks(right.provider());

    Trace trace = mixed.withListener(statistics).extract("hinges").trace();
    parts.withListener(statistics).extract("hinges").orElseThrow();

    assertThat(trace.attempts())
        .map(Attempt::cost)
        .containsExactly(Optional.of(money("0.3")), Optional.empty());
    assertThat(trace.cost()).isEmpty();
    assertThat(trace.toString()).doesNotContain("cost");
    assertThat(statistics.total().cost()).isEmpty();
  }

  @Test
  void progressStatisticsAndMetersAgree() {
    List<RunProgress> progress = new ArrayList<>();
    Statistics statistics = Statistics.create();
    SimpleMeterRegistry meters = new SimpleMeterRegistry();

    try (var run =
        parts
            .withListener(statistics)
            .withListener(MicrometerListeners.meters(meters))
            .extractAll(inputs(30), RunOptions.defaults().withProgress(progress::add))) {
      run.forEach(Extraction::orElseThrow);
    }

    assertThat(progress.get(2).cost()).hasValue(money("0.9"));
    assertThat(progress.get(29).toString()).contains(", cost 9, ");
    assertThat(statistics.total().cost()).hasValue(money("9"));
    assertThat(statistics.byGroup().values()).singleElement().asString().endsWith(", cost 9");
    assertThat(meters.get("assay.cost").tag("model", "test-model").counter().count())
        .isCloseTo(9, within(1e-9));
  }

  @Test
  void aDeadLetterKeepsIt() {
    List<DeadLetter> letters = new ArrayList<>();
    parts.withProvider(priced(wrong)).withDeadLetters(letters::add).extract("hinges");
    parts.withProvider(wrong.provider()).withDeadLetters(letters::add).extract("hinges");
    String json = letters.get(0).toJson();

    assertThat(DeadLetter.fromJson(json).trace().cost()).hasValue(money("0.9"));
    assertThat(DeadLetter.fromJson(letters.get(1).toJson()).trace().cost()).isEmpty();
    assertThatThrownBy(() -> DeadLetter.fromJson(json.replace("\"0.3\"", "\"0,30\"")))
        .hasMessageContaining("\"cost\" must be an amount such as \"0.25\"");
  }

  @Test
  void anEvaluationKeepsItAndPaysNothingForStoredReplies() throws IOException {
    String row = "{\"id\":\"%s\",\"text\":\"six hinges, %<s\",\"expected\":" + GOOD + "}";
    Evaluation evaluation =
        Evaluation.of(
            Files.write(
                folder.resolve("rows.jsonl"), List.of(row.formatted("a"), row.formatted("b"))));
    try (var store = ReplyStore.open(folder.resolve("replies.db"))) {
      evaluation.run(parts.withReplyStore(store)).save(folder.resolve("priced.json"));
      assertThat(evaluation.run(parts.withReplyStore(store)).cost()).hasValue(BigDecimal.ZERO);
    }
    evaluation.run(parts.withProvider(right.provider())).save(folder.resolve("unpriced.json"));

    EvaluationResult loaded = EvaluationResult.load(folder.resolve("priced.json"));
    loaded.writeHtml(folder.resolve("report.html"));

    assertThat(loaded.cost()).hasValue(money("0.6"));
    assertThat(loaded.toString()).endsWith(", cost 0.6");
    assertThat(folder.resolve("report.html")).content().contains("cost 0.6");
    assertThat(EvaluationResult.load(folder.resolve("unpriced.json")).cost()).isEmpty();
  }

  @Test
  void aRecordingReplaysUnderTheSameBudget() throws IOException {
    Path file = folder.resolve("recording.json");
    Extractor<Part> capped = parts.withCostBudget(money("1"));
    capped.withProvider(Recording.record(priced(right), file)).extract("hinges").orElseThrow();

    Extraction<Part> replayed = capped.withProvider(Recording.replay(file)).extract("hinges");

    assertThat(replayed.trace().cost()).hasValue(money("0.3"));
  }

  @Test
  void aPriceOutdatesNoPolicyAndNoStoredReply() throws IOException {
    Extractor<Part> unpriced = parts.withProvider(right.provider());
    try (var store = ReplyStore.open(folder.resolve("replies.db"))) {
      unpriced.withReplyStore(store).extract("hinges").orElseThrow();
      parts.withReplyStore(store).extract("hinges").orElseThrow();
    }

    assertThat(right.requests()).hasSize(1);
    assertThat(parts.settings()).isEqualTo(unpriced.settings());
  }
}
