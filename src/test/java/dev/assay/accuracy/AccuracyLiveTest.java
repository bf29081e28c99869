package dev.assay.accuracy;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Hidden;
import dev.assay.evaluation.EvaluationResult;
import dev.assay.evaluation.Score;
import dev.assay.internal.engine.parts.Splitter;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.support.json.Json;
import dev.assay.support.SharedData;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Measures accuracy on the model that the environment names. The figures are for people to read: a
 * run fails only if a row ends in an error that is not the model's doing, or nothing is right.
 */
@SharedData.Required
@EnabledIfSystemProperty(named = "assay.live", matches = "true")
class AccuracyLiveTest {
  /** About 2,000 tokens. */
  private static final int PART = 8_000;

  private static Truth truth;

  @BeforeAll
  static void compileRecords(@TempDir Path folder) throws IOException {
    truth = new Truth(folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"receipts", "restaurants", "intents"})
  void shortTexts(String set) throws Exception {
    measure(set, set, extractor -> extractor);
  }

  @ParameterizedTest
  @ValueSource(strings = {"receipts", "restaurants", "intents"})
  void shortTextsGrounded(String set) throws Exception {
    measure(set + "-grounded", set, Extractor::withGrounding);
  }

  /** These take too long to run unless they are named. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "contracts",
        "contracts-grounded",
        "contracts-first-part",
        "contracts-first-part-grounded"
      })
  @EnabledIfSystemProperty(named = "assay.sets", matches = ".*contracts.*")
  void longTexts(String name) throws Exception {
    assumeChosen(name);
    List<JsonNode> rows = Truth.rows("contracts");
    if (name.contains("first-part")) {
      rows.forEach(row -> ((ObjectNode) row).put("text", firstPartOf(row.get("text").asText())));
    }
    Extractor<?> extractor =
        truth
            .extractor("contracts")
            .withPartLength(PART)
            .withMaxConcurrentParts(1)
            .withTimeout(Duration.ofHours(1));
    if (name.endsWith("grounded")) {
      extractor = extractor.withGrounding();
    }

    report(name, new Tally().add(truth.evaluation(rows).run(extractor)));
  }

  private static String firstPartOf(String text) {
    return Splitter.split(new Source(text, Hidden.CONSTRUCTORS), PART).get(0).text();
  }

  private static void measure(String name, String set, UnaryOperator<Extractor<?>> setting)
      throws Exception {
    assumeChosen(name);
    Map<String, List<JsonNode>> byTask =
        Truth.rows(set).stream()
            .collect(
                groupingBy(
                    row -> row.at("/expected/intent").asText(set),
                    TreeMap::new,
                    Collectors.toList()));
    Tally tally = new Tally();
    for (var task : byTask.entrySet()) {
      tally.add(
          truth.evaluation(task.getValue()).run(setting.apply(truth.extractor(task.getKey()))));
    }
    report(name, tally);
  }

  /** The model chooses the record too, and its tag counts apart from the fields. */
  @Test
  void intentsAsOneSealedInterface() throws Exception {
    assumeChosen("intents-sealed");
    List<JsonNode> rows = Truth.rows("intents");
    Extractor<?> extractor =
        Extractor.of(truth.anyIntent())
            .withInstructions("Extract the details that the request states, in its own words.")
            .withMaxOutputTokens(300);

    EvaluationResult result = truth.evaluation(rows).run(extractor);

    report("intents-sealed", new Tally().add(result));
    int rightVariants = 0;
    for (int i = 0; i < rows.size(); i++) {
      JsonNode answer = Json.read(result.rows().get(i).answer().orElse("{}"));
      rightVariants += answer.path("type").equals(rows.get(i).at("/expected/intent")) ? 1 : 0;
    }
    System.out.println("intents-sealed: " + rightVariants + " right variants");
  }

  private static void assumeChosen(String set) {
    assumeTrue(List.of(System.getProperty("assay.sets", set).split(",", -1)).contains(set));
  }

  private static void report(String name, Tally tally) throws IOException {
    tally.report(name);
    assertThat(tally.rows().stream().flatMap(row -> row.errorKind().stream()))
        .isSubsetOf(ExtractionError.Kind.INVALID_OUTPUT, ExtractionError.Kind.TRUNCATED);
    assertThat(tally.sum(Score::correct)).isPositive();
  }
}
