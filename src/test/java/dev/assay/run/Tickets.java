package dev.assay.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.ExtractionRun;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Usage;
import jakarta.validation.constraints.Min;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Numbered inputs, and a model that reads the number back, so that a mix-up shows. */
final class Tickets {
  record Ticket(@Min(0) int number) {}

  /** What the model does about a ticket before it answers. */
  interface Before {
    void answering(int number) throws IOException, InterruptedException, ProviderException;
  }

  static final Usage COST = Usage.of(70, 30);

  private static final Pattern NUMBER = Pattern.compile("ticket #(\\d+)");

  private Tickets() {}

  static Input input(int number) {
    return Input.of("This is ticket #" + number).withId(String.valueOf(number));
  }

  static Stream<Input> inputs(int count) {
    return IntStream.range(0, count).mapToObj(Tickets::input);
  }

  static int numberIn(String text) {
    Matcher number = NUMBER.matcher(text);
    assertThat(number.find()).isTrue();
    return Integer.parseInt(number.group(1));
  }

  static int numberOf(Extraction<?> result) {
    return Integer.parseInt(result.trace().input().id().orElseThrow());
  }

  static String answer(int number) {
    return "{\"number\":" + number + "}";
  }

  static Provider model(Before before) {
    return request -> {
      int number = numberIn(request.messages().get(0).text());
      before.answering(number);
      return Reply.of(answer(number)).withUsage(COST);
    };
  }

  static Extractor<Ticket> extractor(Before before) {
    return Extractor.of(Ticket.class).withProvider(model(before));
  }

  static <T> List<Extraction<T>> all(ExtractionRun<T> run) {
    List<Extraction<T>> results = new ArrayList<>();
    try (run) {
      run.forEach(results::add);
    }
    return results;
  }

  static String outcome(Extraction<?> result) {
    return result instanceof Extraction.Failure<?> failure ? failure.error().kind().name() : "OK";
  }

  static void forever() throws InterruptedException {
    new CountDownLatch(1).await();
  }
}
