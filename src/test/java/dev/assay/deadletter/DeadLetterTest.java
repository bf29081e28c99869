package dev.assay.deadletter;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.DeadLetter;
import dev.assay.DeadLetterSink;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Issue;
import dev.assay.Redactor;
import dev.assay.Verdict;
import dev.assay.provider.Attachment;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.support.LogCapture;
import dev.assay.support.Part;
import dev.assay.support.Results;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DeadLetterTest {
  private final List<DeadLetter> kept = new ArrayList<>();

  /** Fails with the word in every place that content can reach. */
  private static Extraction<Part> failWith(String word, DeadLetterSink sink) {
    FakeProvider first =
        FakeProvider.replying()
            .then(
                request -> {
                  throw ProviderException.of(ProviderException.Kind.MODE_REJECTED, "No schema")
                      .withDetail(word);
                })
            .thenReply("{\"name\":\"a\",\"qty\":\"" + word + "\",\"" + word + "\":1}")
            .thenReply(Part.GOOD)
            .then(
                request -> {
                  throw ProviderException.of(ProviderException.Kind.UNAVAILABLE, word);
                });
    Provider second =
        request -> {
          throw new IllegalStateException(word);
        };
    return Extractor.of(Part.class)
        .withProvider(first)
        .withFallbacks(second)
        .withMaxTransportRetries(0)
        .withCheck((part, input) -> Verdict.repair(word, word))
        .withSchemaVersion("part", "3")
        .withDeadLetters(sink)
        .extract(Input.of(word).withId(word).withContext(word));
  }

  @Test
  void theStoredFormKeepsTheErrorAndTheTrace() {
    Extraction<Part> result = failWith("Zoë", kept::add);

    DeadLetter letter = DeadLetter.fromJson(kept.get(0).toJson());
    assertThat(letter.trace().render()).isEqualTo(result.trace().render());
    assertThat(letter.trace().schemaVersion()).contains("3");
    assertThat(letter.error().message()).isEqualTo(Results.errorOf(result).message());
    assertThat(letter.trace().attempts().get(0).issues())
        .isEqualTo(result.trace().attempts().get(0).issues());
    assertThat(letter.isRedacted()).isFalse();
    assertThat(letter.toJson()).isEqualTo(kept.get(0).toJson());
  }

  @Test
  void theSampleOfVersionOneStillReadsAndWritesTheSame() throws IOException {
    List<DeadLetter> letters = Letters.in(Letters.SAMPLE);

    assertThat(letters)
        .extracting(DeadLetter::toJson)
        .isEqualTo(Files.readAllLines(Letters.SAMPLE));
    assertThat(letters.get(0).input().id()).contains("mail-17");
    assertThat(letters.get(0).input().deadline()).isEmpty();
    assertThat(letters.get(0).error().issues())
        .extracting(Issue::message)
        .containsExactly("qty: must be greater than or equal to 1");
    assertThat(letters.get(0).toString()).contains("part version 3").doesNotContain("hinge");
    assertThat(letters.get(1).error().retryAfter()).contains(Duration.ofHours(1));
  }

  @Test
  void redactionReachesAllContentAndLeavesTheCallersResultAlone() {
    DeadLetterSink sink = kept::add;

    Extraction<Part> result =
        failWith("secret", sink.withRedaction(text -> text.replace("secret", "###")));

    DeadLetter letter = kept.get(0);
    assertThat(letter.toJson()).doesNotContain("secret");
    assertThat(letter.isRedacted()).isTrue();
    assertThat(letter.error().cause()).isEmpty();
    assertThat(letter.trace().render()).isEqualTo(result.trace().render().replace("secret", "###"));
    assertThat(result.trace().input().text()).isEqualTo("secret");
  }

  @Test
  void redactionDropsAttachmentsUnlessToldOtherwise() throws Exception {
    Attachment blurred = Attachment.of("image/png", new byte[] {0});
    DeadLetter letter =
        Letters.of(Input.of("a").withAttachment(Attachment.of("image/png", new byte[] {1})));
    DeadLetterSink sink = kept::add;

    sink.withRedaction(text -> text).write(letter);
    sink.withRedaction(
            new Redactor() {
              @Override
              public String redact(String text) {
                return text;
              }

              @Override
              public Optional<Attachment> redactAttachment(Attachment attachment) {
                return Optional.of(blurred);
              }
            })
        .write(letter);

    assertThat(kept)
        .extracting(each -> each.input().attachments())
        .containsExactly(List.of(), List.of(blurred));
  }

  @Test
  void nothingIsWrittenIfRedactionFails() {
    DeadLetterSink sink = kept::add;

    assertThat(failWith("secret", sink.withRedaction(text -> null)).trace().deadLetterFailure())
        .isPresent();
    assertThat(kept).isEmpty();
  }

  @Test
  void aSinkThatFailsIsLoggedAndShownOnTheTrace() {
    IOException full = new IOException("No room for secret");

    try (LogCapture log = new LogCapture()) {
      Extraction<Part> result =
          Letters.failing()
              .withSchemaVersion("part", "3")
              .withDeadLetters(
                  letter -> {
                    throw full;
                  })
              .extract("secret");

      assertThat(Results.errorOf(result).kind()).isEqualTo(ExtractionError.Kind.INVALID_OUTPUT);
      assertThat(result.trace().deadLetterFailure()).containsSame(full);
      assertThat(result.trace().render()).contains("the dead letter was not kept");
      assertThat(log.warnings()).hasSize(2).noneMatch(line -> line.contains("secret"));
      assertThat(log.warnings().get(0))
          .contains("part version 3", result.trace().schemaFingerprint());
      assertThat(log.warnings().get(1)).contains("was not kept", "IOException");
    }
  }

  @Test
  void aSuccessLeavesNoLetter() {
    assertThat(
            Results.once(Extractor.of(Part.class).withDeadLetters(kept::add), Part.GOOD)
                .isSuccess())
        .isTrue();
    assertThat(kept).isEmpty();
  }
}
