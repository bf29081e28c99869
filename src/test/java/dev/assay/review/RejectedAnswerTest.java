package dev.assay.review;

import static dev.assay.support.Results.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.DeadLetter;
import dev.assay.DeadLetterSink;
import dev.assay.Extraction;
import dev.assay.ExtractionStream;
import dev.assay.Extractor;
import dev.assay.Issue;
import dev.assay.RejectedAnswer;
import dev.assay.Verdict;
import dev.assay.provider.Reply;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class RejectedAnswerTest {
  private static final String TEXT = "Send 6 of the hinge";
  private static final Extractor<Part> PARTS = Extractor.of(Part.class);
  private static final Extractor<Part> REJECTING =
      PARTS
          .withCheck((part, input) -> Verdict.reject("qty", "is out of stock"))
          .withProvider(request -> Reply.of(Part.GOOD));

  private static RejectedAnswer of(Extraction<?> result) {
    assertThat(result).isInstanceOf(Extraction.Failure.class);
    assertThat(result.trace().evidence()).isEmpty();
    return result.trace().rejectedAnswer().orElseThrow();
  }

  @Test
  void anAnswerThatACheckRejectsStaysWithItsEvidence() {
    RejectedAnswer answer = of(REJECTING.extract(TEXT));

    assertThat(answer.json()).isEqualTo(Part.GOOD);
    assertThat(answer.issues()).extracting(Issue::message).containsExactly("qty: is out of stock");
    assertThat(answer.evidence().get("name").start()).isEqualTo(TEXT.indexOf("hinge"));
    assertThat(answer.toString()).doesNotContain("hinge");
  }

  @Test
  void theLastAnswerIsKeptThoughProseFollowsIt() {
    FakeProvider model = FakeProvider.replying(json("{'name':'','qty':6}"), Part.BAD, "Sorry.");

    RejectedAnswer answer = of(PARTS.withProvider(model).extract(TEXT));

    assertThat(answer.json()).isEqualTo(Part.BAD);
    assertThat(answer.issues()).extracting(Issue::code).containsExactly("Min");
    assertThat(answer.evidence()).containsOnlyKeys("name");
  }

  @Test
  void whatCouldNotBeReadIsNull() {
    String reply = json("{'name':'hinge','qty':6,'qty':7,'x':[1e999999]}");

    assertThat(of(PARTS.withProvider(request -> Reply.of(reply)).extract(TEXT)).json())
        .isEqualTo(json("{'name':'hinge','qty':null,'x':[null]}"));
  }

  @Test
  void proseAloneLeavesNoAnswer() {
    assertThat(
            PARTS.withProvider(request -> Reply.of("No.")).extract(TEXT).trace().rejectedAnswer())
        .isEmpty();
  }

  @Test
  void aStreamKeepsItToo() {
    try (ExtractionStream<Part> stream = REJECTING.stream(TEXT)) {
      assertThat(of(stream.result()).json()).isEqualTo(Part.GOOD);
    }
  }

  @Test
  void inPartsItIsTheMergedAnswer() {
    String text = "Send 6.\n" + "Nothing here.\n".repeat(30) + "Of the hinge.";

    RejectedAnswer answer =
        of(
            REJECTING
                .withPartLength(200)
                .withProvider(
                    request ->
                        Reply.of(
                            json(
                                request.messages().get(0).text().contains("hinge")
                                    ? "{'name':'hinge'}"
                                    : "{'qty':6}")))
                .extract(text));

    assertThat(answer.json()).contains("hinge", "6");
    assertThat(answer.evidence().get("name").start()).isEqualTo(text.indexOf("hinge"));
  }

  @Test
  void theEvidenceOfAPartThatFailedCountsFromTheStartOfTheText() {
    String text = "Nothing here.\n".repeat(30) + "Some of the hinge.";
    String bad = json("{'name':'hinge','qty':'some'}");

    RejectedAnswer answer =
        of(
            PARTS
                .withPartLength(200)
                .withProvider(
                    request ->
                        Reply.of(request.messages().get(0).text().contains("hinge") ? bad : "{}"))
                .extract(text));

    assertThat(answer.json()).isEqualTo(bad);
    assertThat(answer.evidence().get("name").start()).isEqualTo(text.indexOf("hinge"));
  }

  @Test
  void aStoredDeadLetterKeepsIt() {
    List<DeadLetter> letters = new ArrayList<>();
    RejectedAnswer answer = of(REJECTING.withDeadLetters(letters::add).extract(TEXT));

    DeadLetter stored = DeadLetter.fromJson(letters.get(0).toJson());

    RejectedAnswer read = stored.trace().rejectedAnswer().orElseThrow();
    assertThat(read.json()).isEqualTo(answer.json());
    assertThat(read.issues()).isEqualTo(answer.issues());
    assertThat(read.evidence()).hasSize(2).isEqualTo(answer.evidence());
    assertThat(stored.toJson()).isEqualTo(letters.get(0).toJson());
  }

  @Test
  void aRedactedDeadLetterHasNone() {
    List<DeadLetter> letters = new ArrayList<>();
    DeadLetterSink sink = letters::add;

    REJECTING.withDeadLetters(sink.withRedaction(text -> text.replace("hinge", "#"))).extract(TEXT);

    assertThat(letters.get(0).trace().rejectedAnswer()).isEmpty();
    assertThat(letters.get(0).toJson()).doesNotContain("hinge");
  }
}
