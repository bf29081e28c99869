package dev.assay.batch;

import static dev.assay.ExtractionError.Kind.CANCELLED;
import static dev.assay.ExtractionError.Kind.MISCONFIGURED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.BatchException;
import dev.assay.BatchJob;
import dev.assay.BatchProgress;
import dev.assay.DeadLetter;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.ExtractionEvent;
import dev.assay.ExtractionListener;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.RunStoppedException;
import dev.assay.Verdict;
import dev.assay.batch.LoopbackVendor.Answer;
import dev.assay.batch.LoopbackVendor.Asked;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.Providers;
import dev.assay.provider.Reply;
import dev.assay.support.LogCapture;
import dev.assay.support.Part;
import dev.assay.support.Results;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class BatchJobTest extends JobFixture {
  @ParameterizedTest
  @EnumSource
  void roundsGiveTheResultsOfALiveRunAndPayForNothingTwice(Api api) throws IOException {
    start(api, Orders::fallible);
    List<BatchProgress> heard = new ArrayList<>();

    List<String> results =
        finish(job(200, NEVER_LIVE.withMaxBatchSize(120).withProgress(heard::add)));

    assertThat(results).isEqualTo(live(200)).hasSize(200);
    assertThat(results.get(32)).contains("INPUT_TOO_LARGE", "prompt is too long");
    assertThat(results.get(89)).contains("INVALID_OUTPUT");
    assertThat(vendor.billed().values()).containsOnly(1);
    assertThat(vendor.batchSizes()).startsWith(120, 79).hasSize(4);
    assertThat(vendor.liveCalls).hasSize(3);
    assertThat(heard.get(0)).hasToString("round 1, 0 of 199 requests answered, 2 batches open");
    assertThat(heard.get(1).answered()).isEqualTo(api == Api.ANTHROPIC ? 0 : 60 + 39);
    assertThat(heard.get(heard.size() - 1).round()).isEqualTo(3);
  }

  @Test
  void anotherProcessCollectsAndPollingLeavesTheInputsAlone() throws IOException {
    start(Api.RESPONSES, Orders::perfect);
    vendor.slow = true;
    assertThat(job(5, QUICK).advance().openBatches()).isEqualTo(1);
    Iterable<Input> untouched =
        () -> {
          throw new AssertionError("The inputs were read");
        };

    assertThat(parts().batch("orders", untouched).advance().isDone()).isFalse();
    assertThatIllegalStateException()
        .isThrownBy(() -> job(5, QUICK).results())
        .withMessageContaining("is not done (round 1, 2 of 4 requests answered");
    vendor.slow = false;
    job(5, QUICK).await(LONG);

    assertThat(Orders.described(job(5, QUICK).results())).isEqualTo(live(5));
    assertThat(Orders.described(parts().extractAll(Orders.upTo(5)))).isEqualTo(live(5));
    assertThat(vendor.batchSizes()).containsExactly(4);
    assertThat(vendor.liveCalls).hasSize(1);
  }

  @Test
  void aFewRepairsGoLiveAndOnlyTheResultsAreReported() throws IOException {
    start(Api.ANTHROPIC, Orders::fallible);
    List<DeadLetter> letters = new CopyOnWriteArrayList<>();
    AtomicInteger started = new AtomicInteger();
    ExtractionListener listener =
        new ExtractionListener() {
          @Override
          public void onStart(ExtractionEvent.Started event) {
            started.incrementAndGet();
          }
        };
    BatchJob<Part> job =
        parts()
            .withDeadLetters(letters::add)
            .withListener(listener)
            .batch("o", Orders.upTo(100), QUICK);

    try (var log = new LogCapture()) {
      assertThat(job.await(LONG).round()).isEqualTo(1);
      assertThat(log.warnings()).allMatch(line -> line.startsWith("Batch job o "));
    }
    assertThat(started).hasValue(0);
    assertThat(Orders.described(job.results())).isEqualTo(live(100));
    assertThat(started).hasValue(100);
    assertThat(letters)
        .map(letter -> letter.input().id().orElseThrow())
        .containsExactlyInAnyOrder("o33", "o90");
    assertThat(vendor.batches).hasSize(1);
    assertThat(vendor.billed().values()).containsOnly(1);
  }

  @Test
  void equalInputsAndOverlappingJobsShareTheirRequests() throws IOException {
    start(Api.CHAT, Orders::perfect);
    List<Input> repeated =
        IntStream.range(0, 60).mapToObj(i -> Orders.numbered(1 + i % 10)).toList();
    vendor.slow = true;
    parts().batch("first", repeated, QUICK.withMaxBatchSize(3)).advance();
    BatchJob<Part> second = parts().batch("second", Orders.upTo(15), QUICK);
    assertThat(second.advance().openBatches()).isEqualTo(4);
    vendor.slow = false;

    assertThat(finish(second)).isEqualTo(live(15));
    assertThat(finish(parts().batch("first", repeated, QUICK))).hasSize(60);
    assertThat(vendor.billed()).hasSize(15).allSatisfy((asked, times) -> assertThat(times).isOne());
  }

  @Test
  void allPartsOfALongTextGoInOneRound() throws IOException {
    Pattern line = Pattern.compile("(\\d+) x (bolt\\d+)\\.");
    start(
        Api.RESPONSES,
        asked ->
            Answer.of(
                line.matcher(asked.text())
                    .results()
                    .map(
                        found ->
                            "{\"name\":\"%s\",\"qty\":%s}"
                                .formatted(found.group(2), found.group(1)))
                    .collect(Collectors.joining(",", "{\"value\":[", "]}"))));
    List<Input> text =
        List.of(
            Input.of(
                IntStream.rangeClosed(1, 400)
                    .mapToObj(i -> i + " x bolt" + i + ".\n")
                    .collect(Collectors.joining())));
    Extractor<List<Part>> lists = Extractor.listOf(Part.class).withPartLength(300);
    BatchJob<List<Part>> job =
        lists.withProvider(vendor.provider()).withReplyStore(store).batch("long", text, NEVER_LIVE);

    assertThat(finish(job)).isEqualTo(live(lists, text));
    assertThat(job.results().iterator().next().orElseThrow()).hasSize(400);
    assertThat(vendor.batchSizes()).singleElement().matches(size -> size > 15);
  }

  @Test
  void narrowedQuestionsGoInTheNextRound() throws IOException {
    record Total(int total) {}
    start(
        Api.ANTHROPIC,
        asked -> {
          int total = 1_111 * Orders.numberOf(asked);
          return Answer.of("{\"total\":" + (asked.turn() == 0 ? total + 7 : total) + "}");
        });
    List<Input> texts =
        IntStream.rangeClosed(1, 6)
            .mapToObj(i -> Input.of("Order " + i + " is paid.\nTotal: " + 1_111 * i))
            .toList();
    Extractor<Total> totals = Extractor.of(Total.class).withGrounding();
    List<String> schemas = new CopyOnWriteArrayList<>();
    vendor.inspector = (what, entry) -> schemas.add(entry.at("/params/output_config").toString());

    List<String> results =
        finish(
            totals
                .withProvider(vendor.provider())
                .withReplyStore(store)
                .batch("t", texts, NEVER_LIVE));

    assertThat(results)
        .isEqualTo(live(totals, texts))
        .allMatch(result -> result.contains("Total["));
    assertThat(vendor.batchSizes()).containsExactly(6, 4);
    assertThat(schemas.get(9)).contains("enum");
  }

  @ParameterizedTest
  @EnumSource(names = {"RESPONSES", "ANTHROPIC"})
  void aSchemaThatTheVendorRefusesIsFoundLiveAndNeverSubmitted(Api api) throws IOException {
    start(
        api,
        asked -> asked.strict() ? Answer.error(400, "Invalid schema.") : Orders.perfect(asked));
    vendor.onCreate = batch -> batch.finishes = 20;
    Extractor<Part> parts =
        parts()
            .withProvider(
                vendor
                    .provider()
                    .withCapabilities(model -> model.withModes(Mode.STRICT_SCHEMA, Mode.PROMPTED)));
    parts.batch("orders", Orders.upTo(30), QUICK).advance();

    BatchJob<Part> later = parts.batch("orders", Orders.upTo(30), QUICK);
    later.cancel();
    later.await(LONG);
    List<Extraction<Part>> results = Orders.all(later.results());

    assertThat(results)
        .filteredOn(Extraction::isSuccess)
        .hasSize(21)
        .allMatch(result -> result.trace().stepDowns().size() == 1);
    assertThat(vendor.liveCalls).map(Asked::strict).containsExactly(true, false);
    assertThat(vendor.batches.get(0).requests.values()).hasSize(29).noneMatch(Asked::strict);
  }

  @Test
  void oneInputThatStepsDownDoesNotChangeTheRequestsOfTheOthers() throws IOException {
    start(
        Api.CHAT,
        asked ->
            asked.strict() && Orders.numberOf(asked) == 12 ? Answer.of("") : Orders.perfect(asked));

    List<String> results = finish(job(200, NEVER_LIVE));

    assertThat(results).allMatch(result -> result.contains("Part["));
    assertThat(vendor.billed().keySet())
        .filteredOn(asked -> !asked.strict())
        .map(Orders::numberOf)
        .containsOnly(12);
  }

  @Test
  void aFallbackGetsBatchesOfItsOwnOrIsCalledLive() throws IOException {
    start(Api.RESPONSES, asked -> Orders.part(0));
    AtomicInteger calls = new AtomicInteger();
    Provider last =
        request -> {
          calls.incrementAndGet();
          return Reply.of(Part.GOOD);
        };
    try (var second =
        new LoopbackVendor(Api.ANTHROPIC, asked -> Orders.part(Orders.numberOf(asked) % 2))) {
      BatchJob<Part> job =
          parts()
              .withMaxAttempts(1)
              .withFallbacks(second.provider(), last)
              .batch("o", Orders.upTo(10), NEVER_LIVE);

      assertThat(finish(job)).hasSize(10).allMatch(result -> result.contains("Part["));
      assertThat(vendor.batchSizes()).containsExactly(9);
      assertThat(second.billed()).hasSize(10);
      assertThat(second.liveCalls.size()).isBetween(1, 2);
      assertThat(calls).hasValue(5);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"CHAT", "ANTHROPIC"})
  void cancellingKeepsWhatWasFinishedAndAnotherNameTakesUpTheRest(Api api) throws IOException {
    start(api, Orders::perfect);
    vendor.onCreate = batch -> batch.finishes = vendor.batches.size() == 1 ? 10 : 99;
    job(40, QUICK).advance();

    assertThat(job(40, QUICK).cancel().isDone()).isFalse();
    job(40, QUICK).await(LONG);
    List<Extraction<Part>> results = Orders.all(job(40, QUICK).results());

    assertThat(results)
        .hasSize(40)
        .filteredOn(result -> !result.isSuccess())
        .hasSize(29)
        .allMatch(result -> Results.errorOf(result).kind() == CANCELLED);
    assertThat(finish(parts().batch("rest", Orders.upTo(40), QUICK))).isEqualTo(live(40));
    assertThat(vendor.billed().values()).containsOnly(1);
  }

  @ParameterizedTest
  @EnumSource(names = {"RESPONSES", "ANTHROPIC"})
  void aBatchThatIsCancelledAtTheVendorIsNotBoughtAgain(Api api) throws IOException {
    start(api, Orders::perfect);
    vendor.onCreate = batch -> batch.finishes = 0;
    job(40, QUICK).advance();
    vendor.cancel(vendor.batches.get(0));

    assertThat(finish(job(40, QUICK)))
        .filteredOn(result -> result.contains("CANCELLED"))
        .hasSize(39);
    assertThat(vendor.billed()).hasSize(1);
  }

  @Test
  void inputsThatDifferInEveryPassAreNotBoughtAgain() throws IOException {
    start(Api.RESPONSES, Orders::perfect);
    AtomicInteger clock = new AtomicInteger();
    Iterable<Input> stamped =
        () ->
            IntStream.rangeClosed(1, 30)
                .mapToObj(i -> Orders.numbered(i).withContext("At " + clock.incrementAndGet()))
                .iterator();
    Iterator<Input> once = Orders.upTo(30).iterator();

    for (BatchJob<Part> job :
        List.of(parts().batch("a", stamped, QUICK), parts().batch("b", () -> once, QUICK))) {
      assertThatThrownBy(() -> job.await(LONG))
          .isInstanceOfSatisfying(
              BatchException.class, e -> assertThat(e.kind()).isEqualTo(MISCONFIGURED))
          .hasMessageContaining("The inputs must be the same each time");
    }
    assertThat(vendor.batches).hasSize(2);
  }

  @Test
  void aChangedPromptIsRefusedHoweverOftenTheJobIsAdvanced() throws IOException {
    start(Api.RESPONSES, Orders::perfect);
    job(50, QUICK).await(LONG);

    for (int i = 0; i < 3; i++) {
      BatchJob<Part> changed =
          parts().withInstructions("Be brief.").batch("orders", Orders.upTo(50), QUICK);
      assertThatThrownBy(changed::advance).hasMessageContaining("give the job another name");
    }
    assertThat(vendor.batches).hasSize(1);
  }

  @Test
  void aJobEndsThoughALiveRunCameBeforeAllItsReplies() throws IOException {
    start(Api.RESPONSES, Orders::perfect);
    job(5, QUICK).advance();
    List<String> live = Orders.described(parts().extractAll(Orders.upTo(5)));

    assertThat(finish(job(5, QUICK))).isEqualTo(live);
  }

  @Test
  void aReplyThatIsStoredDuringARoundIsNotSubmitted() throws IOException {
    start(Api.RESPONSES, Orders::perfect);
    Extractor<Part> parts = parts();
    List<Input> inputs = IntStream.rangeClosed(1, 4).mapToObj(Orders::numbered).toList();
    // The round adds nothing to a batch before the first input, and so its check, has ended.
    parts.extract(inputs.get(0)).orElseThrow();
    parts
        .withCheck(
            (part, input) -> {
              if (input.id().equals(inputs.get(0).id())) {
                inputs.forEach(parts::extract);
              }
              return Verdict.pass();
            })
        .batch("orders", inputs, QUICK)
        .await(LONG);

    assertThat(vendor.batches).isEmpty();
    assertThat(vendor.billed().values()).hasSize(4).containsOnly(1);
  }

  @Test
  void resultsDoNotBuyEverythingLiveWhenTheStoreWasEmptied() throws IOException {
    start(Api.RESPONSES, Orders::perfect);
    BatchJob<Part> job = job(200, QUICK);
    job.await(LONG);
    store.expireOlderThan(Duration.ZERO);

    assertThatThrownBy(() -> Orders.all(job.results()))
        .isInstanceOf(RunStoppedException.class)
        .hasMessageContaining("withMaxLiveRequests");
    assertThat(vendor.liveCalls).hasSizeLessThanOrEqualTo(1 + 21 + 8);
  }

  @Test
  void aWaitEndsAtItsTimeoutOrAnInterruptAndLeavesTheBatchRunning() throws IOException {
    start(Api.ANTHROPIC, Orders::perfect);
    vendor.slow = true;
    BatchJob<Part> job = job(5, QUICK);

    assertThatThrownBy(() -> job.await(Duration.ZERO))
        .isInstanceOfSatisfying(
            BatchException.class,
            e -> assertThat(e.kind()).isEqualTo(ExtractionError.Kind.TIMEOUT));
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> job.await(LONG))
        .isInstanceOfSatisfying(
            BatchException.class, e -> assertThat(e.kind()).isEqualTo(CANCELLED));
    assertThat(Thread.interrupted()).isTrue();
    vendor.slow = false;
    assertThat(finish(job)).isEqualTo(live(5));
  }

  @Test
  void whatCannotWorkIsRefusedAtOnce() throws IOException {
    start(Api.CHAT, Orders::perfect);
    List<Input> none = List.of();

    assertThatIllegalStateException()
        .isThrownBy(() -> Extractor.of(Part.class).withProvider(vendor.provider()).batch("a", none))
        .withMessageContaining("withReplyStore");
    assertThatIllegalStateException()
        .isThrownBy(
            () ->
                parts()
                    .withProvider(Providers.openAiCompatible(vendor.url(), "m"))
                    .batch("a", none))
        .withMessageContaining("m takes no batches");
    for (String name : List.of("", " ", "a\nb", "x".repeat(65))) {
      assertThatIllegalArgumentException().isThrownBy(() -> parts().batch(name, none));
    }
    assertThat(finish(parts().batch("März '26; 大", none))).isEmpty();
    assertThat(finish(parts().batch("blank", List.of(Input.of(" ")))))
        .singleElement()
        .asString()
        .contains("EMPTY_INPUT");
    assertThat(vendor.batches).isEmpty();
  }
}
