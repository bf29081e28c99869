package dev.assay.store;

import static dev.assay.ExtractionError.Kind.INVALID_OUTPUT;
import static dev.assay.ExtractionError.Kind.REFUSED;
import static dev.assay.ExtractionError.Kind.TRUNCATED;
import static dev.assay.ExtractionError.Kind.UNAVAILABLE;
import static dev.assay.support.ModelServer.chat;
import static dev.assay.support.ModelServer.chatToolCalls;
import static dev.assay.support.ModelServer.error;
import static dev.assay.support.Part.BAD;
import static dev.assay.support.Part.GOOD;
import static dev.assay.support.Part.HINGE;
import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.lastMessage;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Attempt;
import dev.assay.DeadLetter;
import dev.assay.DeadLetterSink;
import dev.assay.Extraction;
import dev.assay.ExtractionEvent;
import dev.assay.ExtractionListener;
import dev.assay.ExtractionRun;
import dev.assay.ExtractionStream;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.RunOptions;
import dev.assay.StreamEvent;
import dev.assay.Trace;
import dev.assay.Verdict;
import dev.assay.deadletter.DeadLetterFile;
import dev.assay.monitoring.MicrometerListeners;
import dev.assay.provider.Attachment;
import dev.assay.provider.HttpProvider;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.Providers;
import dev.assay.provider.Reply;
import dev.assay.provider.StopReason;
import dev.assay.provider.TokenProbability;
import dev.assay.provider.ToolCall;
import dev.assay.provider.Usage;
import dev.assay.support.ModelServer;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is a hit, what is a miss, and what an extraction makes of each. */
class StoredRepliesTest {
  private static final String TEXT = "6 hinges";

  @TempDir Path folder;
  private ReplyStore store;
  private Extractor<Part> parts;

  @BeforeEach
  void open() throws IOException {
    store = ReplyStore.open(folder.resolve("replies.db"));
    parts = Extractor.of(Part.class).withReplyStore(store);
  }

  @AfterEach
  void close() throws IOException {
    store.close();
  }

  /** The same model, which fails the test if it is called. */
  private static FakeProvider silent() {
    return FakeProvider.replying();
  }

  private static Reply costing(String text, int tokens) {
    return Reply.of(text).withUsage(Usage.of(tokens, 0));
  }

  @Test
  void aRepairedExtractionIsAHitWithNoCall() throws IOException {
    try (var server = ModelServer.start(chatToolCalls(BAD), chatToolCalls(GOOD))) {
      Extractor<Part> once = parts.withProvider(server.provider()).withMode(Mode.TOOL_CALL);
      Trace first = once.extract(TEXT).trace();
      close();
      open();

      Extraction<Part> second = once.withReplyStore(store).extract(TEXT);

      assertThat(server.requests()).hasSize(2);
      assertThat(second.orElseThrow()).isEqualTo(HINGE);
      assertThat(first.attempts()).extracting(Attempt::fromStore).containsExactly(false, false);
      assertThat(second.trace().attempts())
          .extracting(Attempt::fromStore)
          .containsExactly(true, true);
      assertThat(second.trace().changedByRepair()).containsExactly("qty");
      assertThat(second.trace().replyKeys()).hasSize(2).isEqualTo(first.replyKeys());
      assertThat(second.trace().render()).contains("from the store");
    }
  }

  @Test
  void aChangeToAnythingThatIsSentIsAMiss() {
    record Other(String name, int qty) {}
    try (var server = ModelServer.replying(GOOD)) {
      HttpProvider model = server.provider().withCapabilities(c -> c.withMediaTypes("image/png"));
      Extractor<Part> once = parts.withProvider(model).withMaxAttempts(1);
      List<Extractor<?>> extractors =
          List.of(
              once,
              once.withInstructions("Be brief."),
              once.withInstructions("Be exact."),
              once.withExample("2 nails", new Part("nail", 2)),
              once.withChoices("name", List.of("hinge")),
              once.withMode(Mode.PROMPTED),
              once.withMaxOutputTokens(99),
              once.withConfidence(),
              once.withProvider(model.withTemperature(0)),
              once.withProvider(model.withTemperature(0.5)),
              once.withProvider(model.withTopP(0.5)),
              once.withProvider(model.withReasoningEffort("low")),
              once.withProvider(model.withExtraBody("{\"seed\":1}")),
              once.withProvider(model.withExtraBody("{\"seed\":2}")),
              once.withProvider(model.withCapabilities(c -> c.withVendor("another"))),
              once.withProvider(Providers.openAiCompatible(server.url(), "another")),
              Extractor.of(Other.class).withProvider(model).withReplyStore(store));
      List<Input> inputs =
          List.of(
              Input.of(TEXT + "?"),
              Input.of(TEXT + "\ud800"),
              Input.of(TEXT).withContext("an order"),
              Input.of(TEXT).withAttachment(Attachment.of("image/png", new byte[] {1})),
              Input.of(TEXT).withAttachment(Attachment.of("image/png", new byte[] {2})));

      for (boolean again : List.of(false, true)) {
        assertThat(
                Stream.concat(
                    extractors.stream().map(each -> each.extract(TEXT).trace()),
                    inputs.stream().map(each -> once.extract(each).trace())))
            .allMatch(trace -> trace.attempts().get(0).fromStore() == again);
        assertThat(server.requests()).hasSize(extractors.size() + inputs.size());
      }
    }
  }

  @Test
  void secretsAddressesAndLimitsAreNoPartOfTheKey() {
    try (var server = ModelServer.replying(GOOD);
        var replica = ModelServer.replying(GOOD)) {
      parts.withProvider(server.provider().withApiKey("old")).extract(TEXT).orElseThrow();

      Extraction<Part> again =
          parts
              .withProvider(replica.provider().withApiKey("new").withHeader("x-token", "t"))
              .withTokenBudget(50)
              .withSchemaVersion("part", "2")
              .extract(Input.of(TEXT).withId("another"));

      assertThat(again.orElseThrow()).isEqualTo(HINGE);
      assertThat(replica.requests()).isEmpty();
    }
  }

  @Test
  void aNewCheckIsAppliedToTheStoredReplyAndOnlyItsRepairIsPaidFor() {
    parts.withProvider(FakeProvider.replying(GOOD)).extract(TEXT).orElseThrow();
    FakeProvider model = FakeProvider.replying("{\"name\":\"hinge\",\"qty\":5}");
    Extractor<Part> checked =
        parts
            .withProvider(model)
            .withCheck(
                (part, input) ->
                    part.qty() < 6 ? Verdict.pass() : Verdict.repair("qty", "Too many"));

    assertThat(errorOf(checked.withMaxAttempts(1).extract(TEXT)).kind()).isEqualTo(INVALID_OUTPUT);
    Extraction<Part> repaired = checked.extract(TEXT);

    assertThat(repaired.orElseThrow().qty()).isEqualTo(5);
    assertThat(repaired.trace().attempts())
        .extracting(Attempt::fromStore)
        .containsExactly(true, false);
    assertThat(lastMessage(model.requests().get(0))).contains("Too many");
  }

  @Test
  void aTighterRuleIsAppliedToTheStoredReply() {
    String fenced = "```json\n" + GOOD + "\n```";
    parts.withProvider(FakeProvider.replying(fenced)).extract(TEXT).orElseThrow();

    Extraction<Part> strict =
        parts.withProvider(silent()).withForgiveness().withMaxAttempts(1).extract(TEXT);

    assertThat(errorOf(strict).kind()).isEqualTo(INVALID_OUTPUT);
  }

  @Test
  void aRequestThatIsSentAgainDoesNotGetTheSameBadReply() {
    Reply malformed = Reply.of("").withStopReason(StopReason.MALFORMED);
    FakeProvider model = silent().thenReply(malformed).thenReply(GOOD);

    assertThat(parts.withProvider(model).extract(TEXT).orElseThrow()).isEqualTo(HINGE);
    assertThat(parts.withProvider(silent()).extract(TEXT).orElseThrow()).isEqualTo(HINGE);
  }

  @Test
  void aStepThatOneInputTookCostsTheOthersNoReplyInALaterRun() throws IOException {
    Reply malformed = Reply.of("").withStopReason(StopReason.MALFORMED);
    FakeProvider model = FakeProvider.replying(GOOD).thenReply(malformed).thenReply(malformed);
    Extractor<Part> first = parts.withProvider(model.thenReply(GOOD).thenReply(GOOD));
    List.of("before", "odd", "after").forEach(text -> first.extract(text).orElseThrow());
    assertThat(model.requests().get(4).mode()).isEqualTo(Mode.TOOL_CALL);
    close();
    open();
    Extractor<Part> resumed = parts.withProvider(silent());

    assertThat(resumed.estimate(List.of(Input.of("after"))).calls()).isZero();
    for (Extractor<Part> again : List.of(first.withReplyStore(store), resumed)) {
      assertThat(Stream.of("after", "odd", "before").map(again::extract))
          .allMatch(Extraction::isSuccess)
          .map(result -> result.trace().stepDowns().size())
          .containsExactly(1, 1, 0);
    }
  }

  @Test
  void aModeThatTheUserChoseIsNoStepDown() {
    Reply malformed = Reply.of("").withStopReason(StopReason.MALFORMED);
    parts
        .withProvider(silent().thenReply(malformed).thenReply(malformed).thenReply(GOOD))
        .extract("another text")
        .orElseThrow();
    parts.withProvider(FakeProvider.replying(GOOD)).withMode(Mode.PROMPTED).extract(TEXT);

    assertThat(parts.withProvider(FakeProvider.replying(GOOD)).extract(TEXT).trace().attempts())
        .singleElement()
        .matches(attempt -> !attempt.fromStore() && attempt.mode() == Mode.STRICT_SCHEMA);
  }

  @Test
  void anOutageIsNotStoredButARefusalIs() throws IOException {
    try (var server = ModelServer.start(error(503, "down"), chat("No.", "content_filter"))) {
      Extractor<Part> once = parts.withProvider(server.provider()).withMaxTransportRetries(0);

      assertThat(errorOf(once.extract(TEXT)).kind()).isEqualTo(UNAVAILABLE);
      assertThat(store.size()).isZero();
      assertThat(errorOf(once.extract(TEXT)).kind()).isEqualTo(REFUSED);
      assertThat(errorOf(once.extract(TEXT)).kind()).isEqualTo(REFUSED);
      assertThat(server.requests()).hasSize(2);
    }
  }

  @Test
  void aFailedInputIsAskedAfreshOnceItsDeadLetterIsForgotten() throws Exception {
    Path letters = folder.resolve("failed.jsonl");
    Extractor<Part> once = parts.withProvider(FakeProvider.replying(GOOD, BAD, BAD, BAD, GOOD));
    once.extract("another text").orElseThrow();
    once.extract(TEXT);
    errorOf(once.withDeadLetters(DeadLetterFile.open(letters)).extract(TEXT));

    try (Stream<DeadLetter> read = DeadLetterFile.read(letters)) {
      DeadLetter letter = read.findFirst().orElseThrow();
      assertThat(letter.trace().attempts()).hasSize(3).allMatch(Attempt::fromStore);
      DeadLetterSink keyless = masked -> assertThat(masked.trace().replyKeys()).isEmpty();
      keyless.withRedaction(text -> "[removed]").write(letter);

      assertThat(store.forget(letter.trace().replyKeys())).isEqualTo(3);
      assertThat(once.extract(letter.input()).orElseThrow()).isEqualTo(HINGE);
    }
    assertThat(store.size()).isEqualTo(2);
  }

  @Test
  void aHitCostsNoBudgetAndIsNoCall() {
    FakeProvider model = silent().thenReply(costing(BAD, 900)).thenReply(costing(GOOD, 900));
    parts.withProvider(model).withTokenBudget(1_000).extract(TEXT).orElseThrow();
    AtomicInteger calls = new AtomicInteger();
    Extractor<Part> thrifty =
        parts
            .withProvider(silent())
            .withTokenBudget(1)
            .withListener(
                new ExtractionListener() {
                  @Override
                  public void onCallStart(ExtractionEvent.CallStarted event) {
                    calls.incrementAndGet();
                  }
                });

    try (ExtractionRun<Part> run =
        thrifty.extractAll(
            Stream.generate(() -> Input.of(TEXT)).limit(50),
            RunOptions.defaults().withTokenBudget(1))) {
      assertThat(StreamSupport.stream(run.spliterator(), false))
          .hasSize(50)
          .allMatch(result -> result.orElseThrow().equals(HINGE))
          .allMatch(result -> result.trace().usage().equals(Usage.NONE));
    }
    assertThat(calls).hasValue(0);
  }

  @Test
  void aReplyThatABudgetCutShortIsNotGivenToARequestWithout() {
    Extractor<Part> once =
        parts.withProvider(silent().thenCutOff("{\"na").thenReply(GOOD)).withMaxAttempts(1);

    assertThat(errorOf(once.withTokenBudget(20).extract(TEXT)).kind()).isEqualTo(TRUNCATED);
    assertThat(once.extract(TEXT).orElseThrow()).isEqualTo(HINGE);
  }

  @Test
  void metersCountHitsAndFailures() throws IOException {
    SimpleMeterRegistry registry = new SimpleMeterRegistry();
    Extractor<Part> metered =
        parts
            .withProvider(FakeProvider.replying(GOOD, GOOD))
            .withListener(MicrometerListeners.meters(registry));
    IntStream.range(0, 3).forEach(i -> metered.extract(TEXT));
    store.close();
    metered.extract(TEXT);

    assertThat(registry.get("assay.store.hits").counter().count()).isEqualTo(2);
    assertThat(registry.get("assay.store.failures").counter().count()).isEqualTo(1);
  }

  @Test
  void aFallbackHasRepliesOfItsOwn() {
    Extractor<Part> once =
        parts
            .withMaxAttempts(1)
            .withProvider(FakeProvider.replying(BAD))
            .withFallbacks(FakeProvider.replying(GOOD));

    assertThat(once.extract(TEXT).orElseThrow()).isEqualTo(HINGE);
    assertThat(once.extract(TEXT).orElseThrow()).isEqualTo(HINGE);
  }

  @Test
  void allOfAReplyComesBack() {
    String odd = "nul \0, half \ud83d, 蝶番 😀\r\n'; DROP TABLE assay_replies; --";
    Reply reply =
        Reply.of(odd)
            .withToolCalls(List.of(ToolCall.of("id", BAD)))
            .withState(odd)
            .withNote(odd)
            .withTokenProbabilities(List.of(TokenProbability.of(new byte[] {-30, -126}, -0.25)));
    parts.withProvider(silent().thenReply(reply)).withMaxAttempts(1).extract(TEXT);
    FakeProvider repairing = FakeProvider.replying(GOOD);

    parts.withProvider(repairing).extract(TEXT).orElseThrow();

    assertThat(repairing.requests().get(0).messages().get(1).reply().orElseThrow())
        .usingRecursiveComparison()
        .isEqualTo(reply);
  }

  @Test
  void aStreamAndAPlainCallShareTheirReplies() {
    String list = "{\"value\":[" + GOOD + "," + GOOD + "]}";
    Extractor<List<Part>> lists =
        Extractor.listOf(Part.class).withProvider(silent().thenStream(list)).withReplyStore(store);

    for (int round = 0; round < 2; round++) {
      List<StreamEvent> events = new ArrayList<>();
      try (ExtractionStream<List<Part>> stream = lists.stream(TEXT)) {
        stream.forEach(events::add);
      }
      assertThat(events).filteredOn(StreamEvent.Element.class::isInstance).hasSize(2);
    }
    assertThat(lists.extract(TEXT).orElseThrow()).containsExactly(HINGE, HINGE);
  }

  @Test
  void aLongTextPaysOnlyForThePartsThatChanged() {
    AtomicInteger calls = new AtomicInteger();
    Provider model =
        request -> {
          calls.incrementAndGet();
          return Reply.of("[]");
        };
    Extractor<List<Part>> lists =
        Extractor.listOf(Part.class).withProvider(model).withPartLength(400).withReplyStore(store);
    String text =
        IntStream.range(0, 100)
            .mapToObj(i -> "Line " + i + " of it.\n")
            .collect(Collectors.joining());
    lists.extract(text).orElseThrow();
    assertThat(calls.getAndSet(0)).isGreaterThan(3);

    lists.extract(text.replace("Line 99", "Line 00")).orElseThrow();

    assertThat(calls).hasValue(1);
  }
}
