package dev.assay.run;

import static dev.assay.run.Tickets.inputs;
import static dev.assay.run.Tickets.numberOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import dev.assay.DeadLetter;
import dev.assay.Extraction;
import dev.assay.ExtractionRun;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.RunOptions;
import dev.assay.RunProgress;
import dev.assay.deadletter.DeadLetterFile;
import dev.assay.run.Tickets.Ticket;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Step;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A twentieth of the inputs by default, and all of them with {@code -Dassay.scale=true}. */
@Timeout(600)
class ScaleTest {
  private static final int SHARE = Boolean.getBoolean("assay.scale") ? 1 : 20;
  private static final RunOptions WIDE = RunOptions.defaults().withConcurrency(64);

  /** Runs in a JVM of its own, whose heap could not hold the inputs, at 2 kB each. */
  static final class Child {
    private Child() {}

    public static void main(String[] arguments) {
      String padding = " and more".repeat(200);
      Stream<Input> inputs =
          inputs(Integer.parseInt(arguments[0])).map(input -> Input.of(input.text() + padding));
      int right = 0;
      AtomicReference<RunProgress> progress = new AtomicReference<>();
      try (ExtractionRun<Ticket> run =
          Tickets.extractor(number -> {}).extractAll(inputs, WIDE.withProgress(progress::set))) {
        for (Extraction<Ticket> result : run) {
          right += result.orElseThrow().number() == right ? 1 : 0;
        }
        System.out.println(right + " in order; " + progress);
      }
    }
  }

  @Test
  void aMillionInputsPassThroughASmallHeap() throws Exception {
    int count = 1_000_000 / SHARE;
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx128m",
                "-XX:+ExitOnOutOfMemoryError",
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName(),
                String.valueOf(count))
            .redirectErrorStream(true)
            .start();
    try {
      String output = new String(child.getInputStream().readAllBytes(), UTF_8);

      System.out.print(output);
      assertThat(output).contains(count + " in order; " + count + " finished, 0 failed");
      assertThat(child.waitFor()).isZero();
    } finally {
      child.destroy();
    }
  }

  /** Fails one request in five. Which, and how, follows from the ticket and its count of calls. */
  private static final class Unreliable implements Step {
    private static final List<Step> FAULTS =
        List.of(
            ModelServer.error(429, "slow down").withHeader("retry-after-ms", "2"),
            ModelServer.error(503, "overloaded").withHeader("retry-after-ms", "2"),
            ModelServer.error(500, "oops"),
            ModelServer.error(400, "bad request"),
            (exchange, request) -> {}, // hangs up without a word
            ModelServer.ok("<html>a proxy's page</html>"),
            ModelServer.chat("{\"number\":1", "length"),
            ModelServer.chat("", "content_filter"),
            ModelServer.chat(Tickets.answer(-1)),
            ModelServer.chat("I could not say."));

    final Map<Integer, Integer> calls = new ConcurrentHashMap<>();
    final AtomicInteger faults = new AtomicInteger();

    @Override
    public void respond(HttpExchange exchange, ModelServer.Received request)
        throws IOException, InterruptedException {
      int number = Tickets.numberIn(request.body());
      int call = calls.merge(number, 1, Integer::sum);
      int draw = new SplittableRandom(number * 100L + call).nextInt(5 * FAULTS.size());
      if (draw < FAULTS.size()) {
        faults.incrementAndGet();
        FAULTS.get(draw).respond(exchange, request);
      } else {
        ModelServer.chat(Tickets.answer(number)).respond(exchange, request);
      }
    }
  }

  @Test
  void underFaultsEachInputHasOneResultAndEachFailureOneLetter(@TempDir Path folder)
      throws IOException {
    int count = 20_000 / SHARE;
    Path file = folder.resolve("letters.jsonl");
    Unreliable model = new Unreliable();
    List<Extraction<Ticket>> results;
    try (ModelServer server = ModelServer.start(model)) {
      results =
          Tickets.all(
              Extractor.of(Ticket.class)
                  .withProvider(server.provider())
                  .withDeadLetters(DeadLetterFile.open(file))
                  .extractAll(inputs(count), WIDE.inOrderOfFinishing()));
    }

    int requests = model.calls.values().stream().mapToInt(calls -> calls).sum();
    System.out.printf(
        "%d faults in %d requests: %s%n",
        model.faults.get(),
        requests,
        results.stream().collect(groupingBy(Tickets::outcome, counting())));
    assertThat(model.faults.get() / (double) requests).isBetween(0.17, 0.23);
    assertThat(results.stream().map(Tickets::numberOf).sorted().toList())
        .isEqualTo(IntStream.range(0, count).boxed().toList());
    assertThat(results)
        .filteredOn(Extraction::isSuccess)
        .allMatch(result -> result.orElseThrow().number() == numberOf(result));
    List<String> failures =
        results.stream()
            .filter(result -> !result.isSuccess())
            .map(result -> numberOf(result) + " " + Tickets.outcome(result))
            .sorted()
            .toList();
    try (Stream<DeadLetter> letters = DeadLetterFile.read(file)) {
      assertThat(
              letters
                  .map(letter -> letter.input().id().orElseThrow() + " " + letter.error().kind())
                  .sorted()
                  .toList())
          .isNotEmpty()
          .isEqualTo(failures);
    }
  }
}
