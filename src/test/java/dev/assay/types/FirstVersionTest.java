package dev.assay.types;

import static dev.assay.support.Results.accepted;
import static dev.assay.support.Results.issuesOf;
import static dev.assay.support.Results.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import dev.assay.ExtractionStream;
import dev.assay.Extractor;
import dev.assay.StreamEvent;
import dev.assay.provider.Mode;
import dev.assay.testing.FakeProvider;
import dev.assay.testing.Recording;
import dev.assay.testing.SchemaLock;
import dev.langchain4j.model.output.structured.Description;
import io.swagger.v3.oas.annotations.media.Schema;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.EnumNamingStrategies;
import tools.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy;
import tools.jackson.databind.annotation.EnumNaming;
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

  @ParameterizedTest
  @EnumSource(Mode.class)
  void aScriptedReplyBindsWithoutItsHiddenProperty(Mode mode) {
    FakeProvider fake =
        FakeProvider.replying(json("{'authorName':'Ada','score':90,'id':'Ada'}")).offering(mode);

    assertThat(configured().withProvider(fake).extract(TEXT).orElseThrow()).isEqualTo(REVIEW);
  }

  @Test
  void aScriptedReplyMeetsEveryRuleUnderItsPresentNames() {
    Extractor<Review> reviews = Extractor.of(Review.class);
    String reply = "{'authorName':'Cy','score':9}";

    assertThat(issuesOf(reviews, "{'authorName':'Cy','score':900}"))
        .containsExactly("score: expected at most 100, got 900");
    assertThat(issuesOf(reviews.withChoices("author_name", List.of("Bo")), reply))
        .singleElement(STRING)
        .startsWith("author_name: expected");
    assertThat(issuesOf(reviews.withGrounding(), reply)).anyMatch(m -> m.startsWith("author_name"));
    assertThat(issuesOf(reviews, "{'authorName':'Cy','author_name':'Bo','score':9,'other':1}"))
        .containsExactly(
            "authorName: is not a field of the schema; remove it",
            "other: is not a field of the schema; remove it");
  }

  @EnumNaming(EnumNamingStrategies.LowerCamelCaseStrategy.class)
  enum Tone {
    VERY_WARM
  }

  sealed interface Entry {}

  @JsonNaming(SnakeCaseStrategy.class)
  record Reply(Tone ownTone, Optional<Entry> inReplyTo) implements Entry {}

  @JsonNaming(SnakeCaseStrategy.class)
  record Board(List<Entry> allEntries, Map<Tone, Review> byTone) {}

  @Test
  void earlierNamesAreKnownAtAnyDepthAndInAStream() {
    String inner = "{'type':'Reply','ownTone':'VERY_WARM'}";
    String reply =
        "Here: {'allEntries':[{'type':'Reply','ownTone':'VERY_WARM','inReplyTo':%s}],"
            + "'byTone':{'VERY_WARM':{'authorName':'Ada','score':90,'id':null}}}";
    Entry entry =
        new Reply(Tone.VERY_WARM, Optional.of(new Reply(Tone.VERY_WARM, Optional.empty())));
    Extractor<Board> boards =
        Extractor.of(Board.class).withProvider(FakeProvider.replying(json(reply.formatted(inner))));

    assertThat(boards.jsonSchema()).contains("veryWarm", "in_reply_to");
    try (ExtractionStream<Board> stream = boards.stream(TEXT)) {
      List<Object> elements = new ArrayList<>();
      for (StreamEvent event : stream) {
        if (event instanceof StreamEvent.Element element) {
          elements.add(element.value());
        }
      }

      assertThat(elements).containsExactly(entry);
      assertThat(stream.result().orElseThrow())
          .isEqualTo(new Board(List.of(entry), Map.of(Tone.VERY_WARM, REVIEW)));
    }
  }

  @Test
  void aScriptForThePartsOfALongTextStillBinds() {
    String filler = "Nothing else of note is said here. ".repeat(4);
    FakeProvider fake = FakeProvider.replying(json("{'authorName':'Ada'}"), json("{'score':90}"));
    Extractor<Review> reviews =
        Extractor.of(Review.class).withPartLength(200).withMaxConcurrentParts(1).withProvider(fake);

    assertThat(reviews.extract("By Ada. " + filler + "\n\n" + filler + "It gets 90.").orElseThrow())
        .isEqualTo(REVIEW);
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
