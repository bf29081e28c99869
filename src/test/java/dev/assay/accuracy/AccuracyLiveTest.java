package dev.assay.accuracy;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.evaluation.EvaluationResult;
import dev.assay.evaluation.Score;
import dev.assay.internal.support.json.Json;
import dev.assay.support.SharedData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Measures accuracy on the model that the environment names. The figures are for people to read: a
 * run fails only if a row ends in an error that is not the model's doing, or nothing is right.
 */
@SharedData.Required
@EnabledIfSystemProperty(named = "assay.live", matches = "true")
class AccuracyLiveTest {
  private static final List<String> SETS = List.of("receipts", "restaurants", "intents");

  @TempDir static Path folder;
  private static Truth truth;

  /** One way of answering a task's rows. Its examples are that task's rows among the last 60. */
  private interface Entrant {
    EvaluationResult run(String task, List<JsonNode> rows, List<JsonNode> examples)
        throws Exception;
  }

  @BeforeAll
  static void compileRecords() throws IOException {
    truth = new Truth(folder);
  }

  @AfterAll
  static void stopStoringReplies() {
    truth.close();
  }

  @Test
  void langChain4j() throws Exception {
    measure(
        "langchain4j",
        (task, rows, examples) -> new LangChain4j(truth, folder).run(task, rows, List.of()));
  }

  @Test
  void langChain4jWithFourFixedExamples() throws Exception {
    measure(
        "langchain4j-examples",
        (task, rows, examples) ->
            new LangChain4j(truth, folder).run(task, rows, examples.subList(0, 4)));
  }

  @Test
  void defaults() throws Exception {
    measure(
        "defaults", (task, rows, examples) -> truth.evaluation(rows).run(truth.extractor(task)));
  }

  @Test
  void grounded() throws Exception {
    measure(
        "grounded",
        (task, rows, examples) ->
            truth.evaluation(rows).run(truth.extractor(task).withGrounding()));
  }

  @Test
  void groundedWithExamples() throws Exception {
    measure(
        "examples",
        (task, rows, examples) ->
            truth
                .evaluation(rows)
                .run(truth.extractor(task).withGrounding().withExamples(truth.load(examples))));
  }

  /** Prints a line for each set, and one for the row of the table. */
  private static void measure(String name, Entrant entrant) throws Exception {
    assumeTrue(isChosen("assay.entrants", name));
    List<Tally> tallies = new ArrayList<>();
    for (String set : chosenSets()) {
      List<JsonNode> rows = Truth.rows(set);
      List<JsonNode> examples = truth.examples(set);
      Tally tally = new Tally();
      for (var task : byTask(set, rows).entrySet()) {
        String key = task.getKey();
        tally.add(entrant.run(key, task.getValue(), byTask(set, examples).get(key)));
      }
      report(set + "-" + name, tally);
      if (set.equals("receipts")) {
        tally.reportOnly(ofOtherMerchants(rows, examples), "  of merchants in no example");
      }
      tallies.add(tally);
    }
    assumeFalse(tallies.isEmpty());
    Tally.reportTogether(name, tallies);
  }

  static List<String> chosenSets() {
    return SETS.stream().filter(each -> isChosen("assay.sets", each)).toList();
  }

  static Map<String, List<JsonNode>> byTask(String set, List<JsonNode> rows) {
    return rows.stream()
        .collect(groupingBy(row -> Truth.taskOf(set, row), TreeMap::new, Collectors.toList()));
  }

  /** The ids of the receipts whose company is that of no example. */
  private static List<String> ofOtherMerchants(List<JsonNode> rows, List<JsonNode> examples) {
    Function<JsonNode, String> merchant =
        row -> Truth.letters(row.at("/expected/company").asText());
    List<String> known = examples.stream().map(merchant).toList();
    return rows.stream()
        .filter(row -> !known.contains(merchant.apply(row)))
        .map(row -> row.get("id").asText())
        .toList();
  }

  /** The model chooses the record too, and its tag counts apart from the fields. */
  @Test
  void intentsAsOneSealedInterface() throws Exception {
    assumeChosen("intents-sealed");
    assumeTrue(isChosen("assay.entrants", "defaults"));
    List<JsonNode> rows = Truth.rows("intents");
    Extractor<?> extractor =
        truth.extractor(truth.anyIntent(), truth.instructions(Truth.INTENTS.get(0)));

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
    assumeTrue(isChosen("assay.sets", set));
  }

  static boolean isChosen(String property, String name) {
    return List.of(System.getProperty(property, name).split(",", -1)).contains(name);
  }

  static void report(String name, Tally tally) throws IOException {
    tally.report(name);
    assertThat(tally.rows().stream().flatMap(row -> row.errorKind().stream()))
        .isSubsetOf(ExtractionError.Kind.INVALID_OUTPUT, ExtractionError.Kind.TRUNCATED);
    assertThat(tally.sum(Score::correct)).isPositive();
  }
}
