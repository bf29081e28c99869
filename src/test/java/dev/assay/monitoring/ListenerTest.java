package dev.assay.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Extraction;
import dev.assay.ExtractionEvent;
import dev.assay.ExtractionListener;
import dev.assay.Extractor;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.support.LogCapture;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ListenerTest {
  private final List<String> heard = new ArrayList<>();
  private final ExtractionListener recorder =
      new ExtractionListener() {
        @Override
        public void onStart(ExtractionEvent.Started event) {
          heard.add("start " + event.trace().input().text());
        }

        @Override
        public void onCallStart(ExtractionEvent.CallStarted event) {
          heard.add("call " + event.trace().model());
        }

        @Override
        public void onCallEnd(ExtractionEvent.CallEnded event) {
          heard.add(event.reply().isPresent() ? "replied" : "threw");
        }

        @Override
        public void onAttempt(ExtractionEvent.Attempted event) {
          heard.add("attempt " + event.number() + " " + event.attempt().issues());
        }

        @Override
        public void onResult(ExtractionEvent.Finished event) {
          heard.add("result " + event.result().isSuccess());
        }

        @Override
        public void onAbort(ExtractionEvent.Aborted event) {
          heard.add("abort");
        }
      };

  private static Extractor<Part> parts(Provider provider) {
    return Extractor.of(Part.class).withProvider(provider);
  }

  @Test
  void hearsEveryStepInOrder() {
    FakeProvider fake =
        FakeProvider.replying(Part.BAD)
            .thenFail(ProviderException.Kind.UNAVAILABLE)
            .thenReply(Part.GOOD);

    parts(fake).withListener(recorder).extract("hinges");

    assertThat(heard)
        .containsExactly(
            "start hinges",
            "call fake",
            "replied",
            "attempt 1 [Min at qty]",
            "call fake",
            "threw",
            "call fake",
            "replied",
            "attempt 2 []",
            "result true");
  }

  @Test
  void hearsOfAResultThatNeededNoCall() {
    parts(FakeProvider.replying()).withListener(recorder).extract("");

    assertThat(heard).containsExactly("start ", "result false");
  }

  @Test
  void hearsOfAnErrorThatEscapes() {
    Extractor<Part> unscripted = parts(FakeProvider.replying()).withListener(recorder);

    assertThatThrownBy(() -> unscripted.extract("hinges")).isInstanceOf(AssertionError.class);
    assertThat(heard).containsExactly("start hinges", "call fake", "threw", "abort");
  }

  @Test
  void oneThatThrowsIsLoggedWithoutContentAndSpoilsNothing() {
    ExtractionListener broken =
        new ExtractionListener() {
          @Override
          public void onAttempt(ExtractionEvent.Attempted event) {
            throw new IllegalStateException(event.attempt().rawOutput());
          }

          @Override
          public void onResult(ExtractionEvent.Finished event) {
            throw new AssertionError(event.trace().input().text());
          }
        };

    try (LogCapture log = new LogCapture()) {
      Extraction<Part> result =
          parts(FakeProvider.replying(Part.GOOD))
              .withListener(broken)
              .withListener(recorder)
              .extract("hinges");

      assertThat(result.orElseThrow()).isEqualTo(Part.HINGE);
      assertThat(heard).endsWith("attempt 1 []", "result true");
      assertThat(log.warnings())
          .hasSize(2)
          .allMatch(line -> line.contains(broken.getClass().getName()))
          .noneMatch(line -> line.contains("hinge"));
    }
  }
}
