package dev.assay.stream;

import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.json;
import static dev.assay.support.Watched.watch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.DeadLetter;
import dev.assay.ExtractionError.Kind;
import dev.assay.ExtractionEvent;
import dev.assay.ExtractionListener;
import dev.assay.ExtractionStream;
import dev.assay.Extractor;
import dev.assay.StreamEvent;
import dev.assay.StreamEvent.Element;
import dev.assay.Verdict;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.support.Part;
import dev.assay.support.Results;
import dev.assay.support.Watched;
import dev.assay.testing.FakeProvider;
import dev.assay.testing.Recording;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class StreamLoopTest {
  private static final Part BOLT = new Part("bolt", 12);
  private static final String HINGE_THEN = json("{'value':[{'name':'hinge','qty':6},");
  private static final String GOOD_END = json("{'name':'bolt','qty':12}]}");
  private static final String BAD_END = json("{'name':'bolt','qty':0}]}");
  private static final Extractor<List<Part>> PARTS = Extractor.listOf(Part.class);

  /** Sends one element, and the rest only once it is let go. */
  private static final class Pausing implements Provider {
    final CountDownLatch goOn = new CountDownLatch(1);
    final boolean swallowsInterrupt;

    Pausing(boolean swallowsInterrupt) {
      this.swallowsInterrupt = swallowsInterrupt;
    }

    @Override
    public Reply complete(Request request) {
      throw new AssertionError("A stream must not block");
    }

    @Override
    public Reply stream(Request request, Consumer<String> pieces) throws InterruptedException {
      pieces.accept(HINGE_THEN);
      try {
        goOn.await();
      } catch (InterruptedException e) {
        if (!swallowsInterrupt) {
          throw e;
        }
      }
      pieces.accept(GOOD_END);
      return Reply.of(HINGE_THEN + GOOD_END);
    }
  }

  private static Extractor<List<Part>> on(Provider step) {
    return PARTS.withProvider(FakeProvider.replying().then(step));
  }

  @Test
  void anElementComesWhileTheModelIsStillWriting() {
    Pausing model = new Pausing(false);
    try (var stream = on(model).stream("a text")) {
      assertThat(((Element) stream.iterator().next()).value()).isEqualTo(Part.HINGE);
      model.goOn.countDown();

      assertThat(stream.result().orElseThrow()).containsExactly(Part.HINGE, BOLT);
      assertThatThrownBy(stream::iterator).isInstanceOf(IllegalStateException.class);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void closingCancelsAndEndsTheEvents(boolean swallowsInterrupt) {
    ExtractionStream<List<Part>> stream = on(new Pausing(swallowsInterrupt)).stream("a text");
    Iterator<StreamEvent> events = stream.iterator();
    assertThat(events.next()).isInstanceOf(Element.class);

    stream.close();

    assertThat(events.hasNext()).isFalse();
    assertThat(errorOf(stream.result()).kind()).isEqualTo(Kind.CANCELLED);
  }

  @Test
  void anInterruptOfTheReaderCancelsAndIsKept() {
    try (var stream = on(new Pausing(false)).stream("a text")) {
      Thread.currentThread().interrupt();

      assertThat(stream.iterator().hasNext()).isFalse();
      assertThat(errorOf(stream.result()).kind()).isEqualTo(Kind.CANCELLED);
      assertThat(Thread.interrupted()).isTrue();
    }
  }

  @Test
  void theDeadlineHoldsAndTheFailureGetsItsLetter() {
    List<DeadLetter> letters = new CopyOnWriteArrayList<>();

    Watched<List<Part>> seen =
        watch(
            on(new Pausing(false))
                .withTimeout(Duration.ofMillis(300))
                .withDeadLetters(letters::add));

    assertThat(errorOf(seen.result()).kind()).isEqualTo(Kind.TIMEOUT);
    assertThat(letters).hasSize(1);
  }

  @Test
  void aRetryARepairAndAFallbackEachDiscard() {
    FakeProvider first =
        FakeProvider.replying()
            .thenBreakOff(HINGE_THEN)
            .thenFail(ProviderException.Kind.MODE_REJECTED)
            .thenStream(HINGE_THEN, BAD_END)
            .thenStream(HINGE_THEN, BAD_END);
    List<String> heard = new CopyOnWriteArrayList<>();
    ExtractionListener listener =
        new ExtractionListener() {
          @Override
          public void onAttempt(ExtractionEvent.Attempted event) {
            heard.add("attempt");
          }

          @Override
          public void onResult(ExtractionEvent.Finished event) {
            heard.add("result");
          }
        };

    Watched<List<Part>> seen =
        watch(
            PARTS
                .withProvider(first)
                .withMaxAttempts(2)
                .withListener(listener)
                .withFallbacks(FakeProvider.replying().thenStream(HINGE_THEN, GOOD_END)));

    assertThat(seen.story())
        .containsExactly(
            Part.HINGE, "discard", Part.HINGE, "discard", Part.HINGE, "discard", Part.HINGE, BOLT);
    assertThat(seen.result().trace().stepDowns()).hasSize(1);
    assertThat(heard).containsExactly("attempt", "attempt", "attempt", "result");
  }

  @Test
  void aCheckThatRejectsTheWholeTakesBackItsElements() {
    Watched<List<Part>> seen =
        watch(
            PARTS
                .withCheck((parts, input) -> Verdict.reject("", "too few"))
                .withProvider(FakeProvider.replying().thenStream(HINGE_THEN, GOOD_END)));

    assertThat(seen.story()).containsExactly(Part.HINGE, BOLT, "discard");
    assertThat(errorOf(seen.result()).kind()).isEqualTo(Kind.RULE_VIOLATED);
  }

  @Test
  void aNarrowedQuestionShowsOnlyTheAnswerThatItMends() {
    FakeProvider fake =
        FakeProvider.replying()
            .thenStream(HINGE_THEN, json("{'name':'bolt','qty':13}]}"))
            .then(
                request -> {
                  String field = Results.tree(request.schema()).at("/required/0").asText();
                  return Reply.of("{\"" + field + "\":12}");
                });

    Watched<List<Part>> seen =
        watch(PARTS.withGrounding().withProvider(fake), "hinge: 6 pieces; bolt: 12 pieces");

    assertThat(seen.story()).containsExactly(Part.HINGE, "discard", Part.HINGE, BOLT);
  }

  @Test
  void aLambdaGivesEverythingAtOnce() {
    Watched<List<Part>> seen =
        watch(PARTS.withProvider(request -> Reply.of("[" + Part.GOOD + "]")));

    assertThat(seen.story()).containsExactly(Part.HINGE);
    assertThat(seen.snapshots()).containsExactly("[{'name':'hinge','qty':6}]");
  }

  @Test
  void aRecordedStreamReplays(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("parts.json");
    Provider real = FakeProvider.replying().thenStream(HINGE_THEN, GOOD_END);

    assertThat(watch(PARTS.withProvider(Recording.record(real, file))).snapshots()).hasSize(2);
    assertThat(watch(PARTS.withProvider(Recording.replay(file))).story())
        .containsExactly(Part.HINGE, BOLT);
  }

  @Test
  void anEmptyInputIsAResultAndAFakesAssertionEscapes() {
    Extractor<List<Part>> unscripted = PARTS.withProvider(FakeProvider.replying());

    assertThat(errorOf(watch(unscripted, " ").result()).kind()).isEqualTo(Kind.EMPTY_INPUT);
    assertThatThrownBy(() -> watch(unscripted))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("no reply for request 1");
  }
}
