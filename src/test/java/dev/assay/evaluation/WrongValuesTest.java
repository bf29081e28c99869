package dev.assay.evaluation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Extractor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WrongValuesTest {
  private static final Extractor<Item> ITEMS = Extractor.of(Item.class);

  @TempDir Path folder;

  record Item(String name, Optional<String> colour) {}

  /** Of 60 values, 30 are right; so many of the others are wrong, and the rest are missed. */
  private EvaluationResult run(Extractor<Item> extractor, int wrong) throws IOException {
    return Runs.run(
        Runs.of(
            folder,
            IntStream.range(0, 30)
                .mapToObj(i -> Runs.row(i, "{'name':'pen','colour':'red'}"))
                .toArray(String[]::new)),
        extractor,
        IntStream.range(0, 30)
            .mapToObj(i -> i < wrong ? "{'name':'pen','colour':'blue'}" : "{'name':'pen'}")
            .toArray(String[]::new));
  }

  @Test
  void aRiseThatAccuracyCannotSeeFailsItsOwnAssertion() throws IOException {
    Comparison comparison = run(ITEMS.withInstructions("Guess."), 29).comparedTo(run(ITEMS, 8));

    comparison.assertNoRegression();
    assertThat(comparison.worse()).isEmpty();
    assertThat(comparison.wrongValuesByField().get("colour").after()).isEqualTo(29 / 30.0);
    assertThat(comparison.wrongValuesByField().get("name").change()).isZero();
    assertThat(comparison.accuracyByField().get("name").after()).isEqualTo(1);
    assertThatThrownBy(comparison::assertNoMoreWrongValues)
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll(
            "Wrong values: 13.3% to 48.3%",
            "Field colour: correct +0.0 points, wrong +70.0",
            "Setting instructions: was the default",
            "21 with more wrong values")
        .hasMessageNotContaining("Guess");
    comparison.writeHtml(folder.resolve("page.html"));
    assertThat(folder.resolve("page.html"))
        .content(UTF_8)
        .contains("More wrong values than the baseline", "26.7% → 96.7%");
  }

  @Test
  void aFallOrARiseWithinChancePasses() throws IOException {
    run(ITEMS, 8).comparedTo(run(ITEMS, 29)).assertNoMoreWrongValues();
    run(ITEMS, 9).comparedTo(run(ITEMS, 8)).assertNoMoreWrongValues();
  }

  @Test
  void settingsAreComparedWithThoseOfASavedRun() throws IOException {
    run(ITEMS.withMaxOutputTokens(100), 0).save(folder.resolve("baseline.json"));
    EvaluationResult baseline = EvaluationResult.load(folder.resolve("baseline.json"));

    assertThat(run(ITEMS.withMaxIssuesFedBack(5), 0).comparedTo(baseline).changedSettings())
        .containsExactly(
            "maxIssuesFedBack: was the default, is 5", "maxOutputTokens: was 100, is the default");
  }

  @Test
  void aBaselineWithoutSettingsIsComparedOnWhatItHas() throws IOException {
    EvaluationResult old =
        EvaluationResult.load(Path.of("src/test/resources/formats/evaluation-1.json"));
    Evaluation rows = Runs.of(folder, Runs.row(old.rows().get(0).id(), "{'name':'pen'}"));

    assertThat(
            Runs.run(rows, ITEMS.withConfidence(), "{'name':'pen'}")
                .comparedTo(old)
                .changedSettings())
        .anyMatch(change -> change.startsWith("schema: "))
        .noneMatch(change -> change.startsWith("confidence"));
  }
}
