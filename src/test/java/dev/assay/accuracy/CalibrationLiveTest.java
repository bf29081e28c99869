package dev.assay.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Extractor;
import dev.assay.evaluation.EvaluationResult;
import dev.assay.internal.review.AnswerSize;
import dev.assay.internal.review.CalibratedRule;
import dev.assay.internal.review.JudgedValue;
import dev.assay.internal.review.ScoredValue;
import dev.assay.internal.storage.DocumentFile;
import dev.assay.internal.storage.Stored;
import dev.assay.internal.support.json.Json;
import dev.assay.support.SharedData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Calibrates on 200 of 300 labelled rows and tests on the others, for many splits of one run. The
 * figures are for people to read: a hundred test rows can exceed a rate by chance where the true
 * rate does not. {@code assay.run} names a saved run to split in the place of a new one.
 */
@SharedData.Required
@EnabledIfSystemProperty(named = "assay.live", matches = "true")
class CalibrationLiveTest {
  private static final double RATE = 0.10;
  private static final int SPLITS = 200;
  private static final int CALIBRATION_ROWS = 200;

  @TempDir Path folder;

  /** The values of one split's test rows. */
  private record Split(List<JudgedValue> all, List<JudgedValue> unflagged) {}

  @Test
  void restaurants() throws Exception {
    String saved = System.getProperty("assay.run");
    ObjectNode run = (ObjectNode) DocumentFile.read(saved == null ? run() : Path.of(saved)).json();
    List<JsonNode> rows = new ArrayList<>(Json.elements(run.get("rows")).toList());
    List<Split> splits = new ArrayList<>();
    for (int seed = 0; seed < SPLITS; seed++) {
      Collections.shuffle(rows, new Random(seed));
      run.putArray("rows").addAll(rows.subList(0, CALIBRATION_ROWS));
      splits.add(test(calibrate(run), rows.subList(CALIBRATION_ROWS, rows.size())));
    }

    report("values returned", splits, judged -> !judged.value().empty());
    report("with empty fields", splits, judged -> true);
    assertThat(splits).anyMatch(split -> !split.unflagged().isEmpty());
  }

  private Path run() throws Exception {
    List<JsonNode> rows = new ArrayList<>(SharedData.rows("data/restaurants.jsonl"));
    rows.addAll(SharedData.rows("data/restaurants-more.jsonl"));
    boolean withExamples = Boolean.getBoolean("assay.examples");
    String name = "target/accuracy/calibration" + (withExamples ? "-examples" : "");
    try (Truth truth = new Truth(folder)) {
      Extractor<?> extractor = truth.extractor("restaurants").withGrounding().withConfidence();
      if (withExamples) {
        extractor = extractor.withExamples(truth.load(truth.examples("restaurants")));
      }
      EvaluationResult result =
          truth.evaluation(rows).withProgress(System.out::println).run(extractor);
      System.out.println(result);
      result.writeHtml(Path.of(name + ".html"));
      result.save(Path.of(name + ".json"));
    }
    return Path.of(name + ".json");
  }

  private CalibratedRule calibrate(ObjectNode run) throws IOException {
    Path file = folder.resolve("split.json");
    Json.writer().writeValue(file.toFile(), run);
    return CalibratedRule.read(
        Stored.parse(EvaluationResult.load(file).calibrate(RATE).toJson(), "policy"));
  }

  /** Applies the policy to the saved confidences, which saves 20,000 extractions. */
  private static Split test(CalibratedRule rule, List<JsonNode> rows) {
    Split split = new Split(new ArrayList<>(), new ArrayList<>());
    for (JsonNode row : rows) {
      List<JudgedValue> values =
          Json.elements(row.path("confidence"))
              .filter(value -> value.hasNonNull("correct"))
              .map(CalibrationLiveTest::judged)
              .toList();
      split.all().addAll(values);
      if (!AnswerSize.of(values.stream().map(JudgedValue::value).toList())
          .exceeds(rule.largest())) {
        values.stream()
            .filter(judged -> rule.thresholds().accepts(judged.value()))
            .forEach(split.unflagged()::add);
      }
    }
    return split;
  }

  private static JudgedValue judged(JsonNode saved) {
    return new JudgedValue(
        ScoredValue.at(
            saved.get("path").asText(),
            saved.get("empty").asBoolean(),
            saved.get("score").asDouble()),
        saved.get("correct").asBoolean());
  }

  private static void report(String name, List<Split> splits, Predicate<JudgedValue> counts) {
    int exceeded = 0;
    int allFlagged = 0;
    double shares = 0;
    long allUnflagged = 0;
    long allWrong = 0;
    for (Split split : splits) {
      long unflagged = split.unflagged().stream().filter(counts).count();
      long wrong =
          split.unflagged().stream().filter(counts).filter(judged -> !judged.correct()).count();
      exceeded += wrong > RATE * unflagged ? 1 : 0;
      allFlagged += unflagged == 0 ? 1 : 0;
      shares += (double) unflagged / split.all().stream().filter(counts).count();
      allUnflagged += unflagged;
      allWrong += wrong;
    }
    System.out.printf(
        Locale.ROOT,
        "%s: %.1f%% unflagged, %.1f%% of them wrong; of %d splits, the test rows exceed %.0f%% in"
            + " %d, and all is flagged in %d%n",
        name,
        100 * shares / splits.size(),
        100.0 * allWrong / allUnflagged,
        splits.size(),
        100 * RATE,
        exceeded,
        allFlagged);
  }
}
