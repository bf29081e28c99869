package dev.assay.types;

import static dev.assay.support.Results.accepted;
import static dev.assay.support.Results.issuesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Extractor;
import dev.assay.testing.FakeProvider;
import dev.assay.testing.Recording;
import dev.assay.testing.SchemaLock;
import dev.langchain4j.model.output.structured.Description;
import io.swagger.v3.oas.annotations.media.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import tools.jackson.databind.annotation.JsonNaming;

/**
 * Release 6feb79b read none of these annotations. It wrote the files in {@link #STORED}, which
 * stand for what users have kept, and so are never written again.
 */
class FirstVersionTest {
  private static final Path STORED = Path.of("src/test/resources/formats/annotated-1");

  @JsonNaming(SnakeCaseStrategy.class)
  record Review(
      @Description("Who wrote it") String authorName,
      @Schema(description = "Out of 100", maximum = "100") int score,
      @Schema(hidden = true) Optional<String> id) {}

  static final String TEXT = "Ada gives it 90 out of 100.";
  static final Review REVIEW = new Review("Ada", 90, Optional.empty());

  static Extractor<Review> configured() {
    return Extractor.of(Review.class)
        .withInstructions("Be exact.")
        .withExample("Bo: 10", new Review("Bo", 10, Optional.empty()))
        .withGrounding();
  }

  @ParameterizedTest
  @ValueSource(strings = {"STRICT_SCHEMA", "TOOL_CALL", "PROMPTED"})
  void aRecordingReplaysWithItsRepair(String mode) throws IOException {
    Extractor<Review> replayed =
        configured().withProvider(Recording.replay(STORED.resolve(mode + ".recording.json")));

    assertThat(replayed.extract(TEXT).orElseThrow()).isEqualTo(REVIEW);
    assertThat(replayed.warnings().get(0)).endsWith("record it again");
    assertThatThrownBy(() -> replayed.withInstructions("Be brief.").extract(TEXT))
        .hasMessageStartingWith("This request is not in");
    assertThat(replayed.withProvider(FakeProvider.replying()).jsonSchema()).contains("author_name");
  }

  @Test
  void aLockStillPassesAndStillCatchesAChange() {
    Path lock = STORED.resolve("review.lock.json");

    assertThatCode(() -> SchemaLock.assertUnchanged(configured(), lock)).doesNotThrowAnyException();
    assertThatThrownBy(
            () ->
                SchemaLock.assertUnchanged(
                    configured().withChoices("author_name", List.of("Bo")), lock))
        .isInstanceOf(AssertionError.class);
  }

  @Test
  void aNewLockCatchesAnAnnotationThatIsAdded(@TempDir Path folder) {
    record Before(int score) {}
    record After(@Schema(maximum = "100") int score) {}
    Path lock = folder.resolve("lock.json");
    System.setProperty("assay.updateLocks", "true");
    try {
      SchemaLock.assertUnchanged(Extractor.of(Before.class).withSchemaVersion("s", "1"), lock);
    } finally {
      System.clearProperty("assay.updateLocks");
    }

    assertThatThrownBy(
            () ->
                SchemaLock.assertUnchanged(
                    Extractor.of(After.class).withSchemaVersion("s", "1"), lock))
        .hasMessageContaining("breaking: score");
  }

  @Test
  void anExampleThatBreaksANewRuleIsLeftOutWithAWarning() {
    Extractor<Review> reviews =
        Extractor.of(Review.class)
            .withExample("Cy: 900", new Review("Cy", 900, Optional.empty()))
            .withInstructions("Be exact.");

    assertThat(reviews.warnings().get(0)).startsWith("An example is left out");
    assertThat(issuesOf(reviews, "{'author_name':'Cy','score':900}")).hasSize(1);
  }

  @Test
  void choicesUnderAnOldNameHoldWithAWarning() {
    Extractor<Review> reviews = Extractor.of(Review.class).withChoices("authorName", List.of("Bo"));

    assertThat(reviews.warnings().get(0)).contains("is read as plain Java", "author_name");
    assertThat(accepted(reviews, "{'authorName':'Bo','score':1}").authorName()).isEqualTo("Bo");
    assertThat(issuesOf(reviews, "{'authorName':'Cy','score':1}")).hasSize(1);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Extractor.of(Review.class).withChoices("writer", List.of("Bo")));
  }
}
