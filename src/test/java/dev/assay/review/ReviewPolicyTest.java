package dev.assay.review;

import static dev.assay.support.Results.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Extraction;
import dev.assay.ExtractionRun;
import dev.assay.ExtractionStream;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Issue;
import dev.assay.ReviewPolicy;
import dev.assay.Verdict;
import dev.assay.evaluation.Evaluation;
import dev.assay.evaluation.EvaluationResult;
import dev.assay.evaluation.Leniency;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.Reply;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReviewPolicyTest {
  /** Always says hinge, which is wrong wherever the text does not. */
  private static final Provider HINGES = request -> Reply.of(Part.GOOD);

  private static final Extractor<Part> PARTS =
      Extractor.of(Part.class).withProvider(HINGES).withConfidence();

  @TempDir static Path folder;
  private static EvaluationResult result;
  private static ReviewPolicy policy;

  record Note(String name, Optional<String> a, Optional<String> b, Optional<String> c) {}

  record Stock(Map<String, Integer> counts) {}

  @BeforeAll
  static void calibrate() throws IOException {
    result = parts(100).run(PARTS);
    policy = result.calibrate(0.1);
  }

  /** Two rows in five are of a bolt. */
  private static Evaluation parts(int rows) throws IOException {
    IntFunction<String> name = i -> i % 5 < 2 ? "bolt" : "hinge";
    return rows(
        rows, i -> "6 of the " + name.apply(i), i -> "{'name':'" + name.apply(i) + "','qty':6}");
  }

  private static Evaluation rows(int rows, IntFunction<String> text, IntFunction<String> label)
      throws IOException {
    return Evaluation.of(
        Files.write(
            folder.resolve("rows.jsonl"),
            IntStream.range(0, rows)
                .mapToObj(
                    i ->
                        json(
                            "{'id':"
                                + i
                                + ",'text':'"
                                + text.apply(i)
                                + "','expected':"
                                + label.apply(i)
                                + "}"))
                .toList()));
  }

  private static <T> Extractor<T> saying(Extractor<T> extractor, String reply) {
    return extractor.withProvider(request -> Reply.of(json(reply))).withConfidence();
  }

  private static List<String> doubts(Extraction<?> extraction) {
    assertThat(extraction).isInstanceOf(Extraction.Success.class);
    return extraction.trace().needsReview().stream().map(Issue::toString).toList();
  }

  @Test
  void flagsTheDoubtfulValuesAndNoOthers() {
    Extractor<Part> reviewed = PARTS.withReview(policy);

    assertThat(doubts(reviewed.extract("6 of the hinge"))).isEmpty();
    assertThat(doubts(reviewed.extract("6 of the bolt"))).containsExactly("low_confidence at name");
    assertThat(policy.unflaggedShare()).isEqualTo(0.8);
  }

  @Test
  void streamsAndRunsAreReviewed() {
    Extractor<Part> reviewed = PARTS.withReview(policy);
    List<Extraction<Part>> results = new ArrayList<>();

    try (ExtractionStream<Part> stream = reviewed.stream("6 of the bolt");
        ExtractionRun<Part> run = reviewed.extractAll(List.of(Input.of("6 of the bolt")))) {
      results.add(stream.result());
      run.forEach(results::add);
    }

    assertThat(results)
        .hasSize(2)
        .allSatisfy(each -> assertThat(doubts(each)).containsExactly("low_confidence at name"));
  }

  @Test
  void aTextInPartsIsReviewedOnceItIsMerged() throws IOException {
    Extractor<Part> inParts = PARTS.withPartLength(200);

    Extraction<Part> merged =
        inParts
            .withReview(parts(100).run(inParts).calibrate(0.1))
            .extract("We need 6 of the bolt.\n" + "And soon.\n".repeat(40));

    assertThat(merged.trace().parts()).hasSizeGreaterThan(1);
    assertThat(doubts(merged)).contains("low_confidence at name").doesNotHaveDuplicates();
  }

  @Test
  void aSavedRunAndASavedPolicyGiveTheSamePolicy() throws IOException {
    result.save(folder.resolve("run.json"));
    policy.save(folder.resolve("policy.json"));

    assertThat(EvaluationResult.load(folder.resolve("run.json")).calibrate(0.1).toJson())
        .isEqualTo(policy.toJson());
    assertThat(ReviewPolicy.load(folder.resolve("policy.json")).toJson())
        .isEqualTo(policy.toJson());
    assertThat(policy.toJson()).doesNotContain("hinge", "bolt");
  }

  @Test
  void aDamagedOrNewerPolicySaysWhy() {
    String json = policy.toJson();

    assertThatThrownBy(() -> ReviewPolicy.fromJson(json.replace("Version\":1", "Version\":2")))
        .hasMessageContaining("format version 2 is newer than 1");
    assertThatThrownBy(() -> ReviewPolicy.fromJson(json.replace("\"*\"", "\"x\"")))
        .hasMessageContaining("thresholds, filled: \"*\" is missing");
  }

  @Test
  void anotherSchemaModelOrSettingIsRefusedInEitherOrder() {
    Provider other = FakeProvider.replying().offering(Capabilities.of("other", Mode.PROMPTED));

    assertThatIllegalArgumentException()
        .isThrownBy(() -> saying(Extractor.of(Note.class), "").withReview(policy))
        .withMessageContaining("schema: was");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PARTS.withProvider(other).withReview(policy))
        .withMessageContaining("model: was custom, is other");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PARTS.withReview(policy).withGrounding())
        .withMessageContaining("grounding: was the default, is on");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> PARTS.withReview(policy).withInstructions("Be brief."))
        .withMessageContaining("instructions");
  }

  @Test
  void theProviderAndWhatChangesNoValueMayComeLater() {
    Extractor<Part> reviewed =
        Extractor.of(Part.class)
            .withConfidence()
            .withReview(policy)
            .withProvider(HINGES)
            .withMaxTransportRetries(0)
            .withSchemaVersion("part", "2");

    assertThat(doubts(reviewed.extract("6 of the bolt"))).hasSize(1);
  }

  @Test
  void allThatAFallbackGivesIsFlagged() throws IOException {
    Extractor<Part> backed = PARTS.withFallbacks(HINGES);
    ReviewPolicy own = parts(100).run(backed).calibrate(0.1);

    Extraction<Part> rescued =
        backed.withProvider(request -> Reply.of("No.")).withReview(own).extract("6 of the hinge");

    assertThat(doubts(rescued)).containsExactly("uncalibrated at name", "uncalibrated at qty");
  }

  @Test
  void tooFewRowsAreToldHowManyItTakes() throws IOException {
    IntFunction<String> text = i -> "6 of the hinge";
    EvaluationResult few = rows(39, text, i -> Part.GOOD).run(PARTS);

    assertThatIllegalStateException()
        .isThrownBy(() -> few.calibrate(0.1))
        .withMessageContaining("at least 40 rows");
    assertThatIllegalStateException()
        .isThrownBy(() -> few.calibrate(0.05))
        .withMessageContaining("at least 82 rows");
    assertThatIllegalStateException()
        .isThrownBy(() -> few.calibrate(0.01))
        .withMessageContaining("at least 415 rows");
    assertThat(rows(40, text, i -> Part.GOOD).run(PARTS).calibrate(0.1).unflaggedShare())
        .isEqualTo(1);
  }

  @Test
  void whereNoShareMeetsTheRateEverythingIsFlagged() throws IOException {
    ReviewPolicy own =
        rows(50, i -> "6 hinge, 7 bolt", i -> "{'name':'bolt','qty':7}").run(PARTS).calibrate(0.1);

    assertThat(own.unflaggedShare()).isZero();
    assertThat(doubts(PARTS.withReview(own).extract("6 hinge"))).hasSize(2);
  }

  @Test
  void aRunWithoutConfidencesOrARateInPerCentIsRefused() throws IOException {
    EvaluationResult old =
        EvaluationResult.load(Path.of("src/test/resources/formats/evaluation-1.json"));

    assertThatIllegalStateException()
        .isThrownBy(() -> old.calibrate(0.1))
        .withMessageContaining("withConfidence()");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> result.calibrate(5))
        .withMessageContaining("0.05");
  }

  @Test
  void fieldsThatAreRightlyEmptyDoNotMakeUpForWrongValues() throws IOException {
    Extractor<Note> notes = saying(Extractor.of(Note.class), "{'name':'hinge'}");
    IntFunction<String> label =
        i -> "{'name':'" + (i % 7 == 0 ? "bolt" : "hinge") + "','a':null,'b':null,'c':null}";

    ReviewPolicy own = rows(200, i -> "hinge or bolt", label).run(notes).calibrate(0.1);

    assertThat(doubts(notes.withReview(own).extract("hinge or bolt")))
        .contains("low_confidence at name");
  }

  @Test
  void aFieldThatIsWronglyLeftEmptyIsFlagged() throws IOException {
    Extractor<Note> notes = saying(Extractor.of(Note.class), "{'name':'hinge'}");

    ReviewPolicy own =
        rows(100, i -> "hinge, brass", i -> "{'name':'hinge','a':'brass','b':null,'c':null}")
            .run(notes)
            .calibrate(0.1);

    assertThat(doubts(notes.withReview(own).extract("hinge, brass")))
        .containsExactly("low_confidence at a");
  }

  @Test
  void valuesThatACheckFlagsDoNotCountAgainstTheRate() throws IOException {
    Extractor<Part> checked =
        PARTS.withCheck(
            (part, input) ->
                input.text().contains("bolt") ? Verdict.flag("", "two parts") : Verdict.pass());
    Evaluation rows =
        rows(
            100,
            i -> i % 4 == 0 ? "6 hinge, 7 bolt" : "6 hinge, 7 days",
            i -> i % 4 == 0 ? "{'name':'bolt','qty':7}" : Part.GOOD);

    Extractor<Part> reviewed = checked.withReview(rows.run(checked).calibrate(0.1));

    assertThat(doubts(reviewed.extract("6 hinge, 7 days"))).isEmpty();
    assertThat(doubts(reviewed.extract("6 hinge, 7 bolt"))).containsExactly("check");
  }

  @Test
  void aListInAnyOrderIsJudgedAtTheAnswersPositions() throws IOException {
    Extractor<List<Part>> lists =
        saying(Extractor.listOf(Part.class), "[{'name':'screw','qty':7},{'name':'hinge','qty':6}]");
    Evaluation rows =
        rows(100, i -> "6 hinge, 7 bolt", i -> "[{'name':'hinge','qty':6},{'name':'bolt','qty':7}]")
            .withLeniency(Leniency.anyOrder());

    ReviewPolicy own = rows.run(lists).calibrate(0.1);

    assertThat(doubts(lists.withReview(own).extract("6 hinge, 7 bolt")))
        .containsExactly("low_confidence at [0].name");
  }

  @Test
  void anAnswerLargerThanAnyRowIsFlaggedAndAMapsKeysStayPrivate() throws IOException {
    Extractor<Stock> stock = saying(Extractor.of(Stock.class), "{'counts':{'hinge':6}}");

    ReviewPolicy own =
        rows(50, i -> "6 hinge", i -> "{'counts':{'hinge':6}}").run(stock).calibrate(0.1);

    assertThat(own.toJson()).doesNotContain("hinge");
    assertThat(doubts(stock.withReview(own).extract("6 hinge"))).isEmpty();
    assertThat(
            doubts(
                saying(stock, "{'counts':{'hinge':6,'bolt':7}}")
                    .withReview(own)
                    .extract("6 hinge, 7 bolt")))
        .containsExactly("uncalibrated at counts.*", "uncalibrated at counts.*");
  }

  @Test
  void theReportChartsErrorAgainstTheShareAccepted() throws IOException {
    result.writeHtml(folder.resolve("report.html"));

    assertThat(folder.resolve("report.html"))
        .content(UTF_8)
        .contains("80.0% accepted, 0.0% of them wrong", "100.0% accepted, 20.0% of them wrong");
  }
}
