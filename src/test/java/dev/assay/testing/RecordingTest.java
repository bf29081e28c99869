package dev.assay.testing;

import static dev.assay.provider.ProviderException.Kind.MODE_REJECTED;
import static dev.assay.provider.ProviderException.Kind.RATE_LIMITED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Trace;
import dev.assay.provider.Attachment;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Message;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.Usage;
import dev.assay.support.ModelServer;
import dev.assay.support.Part;
import dev.assay.support.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingTest {
  private static final Path SAMPLE = Path.of("src/test/resources/formats/recording-1.json");
  private static final Extractor<Part> PARTS = Extractor.of(Part.class);

  @TempDir Path folder;

  private Path file() {
    return folder.resolve("recording.json");
  }

  private Extractor<Part> recording(Provider real) throws IOException {
    return PARTS.withProvider(Recording.record(real, file()));
  }

  private Extractor<Part> replaying() throws IOException {
    return PARTS.withProvider(Recording.replay(file()));
  }

  @Test
  void replaysAServerThatIsGoneAndHoldsNoKey() throws IOException {
    String key = "sk-test-0123456789abcdef";
    Trace live;
    try (ModelServer server =
        ModelServer.start(
            ModelServer.chat(Part.BAD),
            ModelServer.chat(Part.GOOD),
            ModelServer.error(401, "Bad key " + key))) {
      Extractor<Part> parts = recording(server.provider().withApiKey(key));
      live = parts.extract("six hinges\r\n港 \ud83d").trace();
      parts.extract("a nut");
    }

    Extraction<Part> replayed = replaying().extract("six hinges\r\n港 \ud83d");

    assertThat(replayed.orElseThrow()).isEqualTo(Part.HINGE);
    assertThat(replayed.trace().attempts())
        .extracting(Attempt::rawOutput)
        .containsExactly(Part.BAD, Part.GOOD);
    assertThat(replayed.trace().usage()).isEqualTo(live.usage());
    assertThat(Results.errorOf(replaying().extract("a nut")).kind())
        .isEqualTo(ExtractionError.Kind.ACCESS_DENIED);
    assertThat(file()).content(UTF_8).contains("Bad key").doesNotContain(key);
  }

  @Test
  void keepsTheCapabilities() throws IOException {
    Capabilities model =
        Capabilities.of("m", Mode.TOOL_CALL, Mode.PROMPTED)
            .withVendor("v")
            .withDialect(Dialect.OPENAI)
            .withShowsSchema(true)
            .withForcesTool(false)
            .withOutputTokens(7, 9)
            .withMediaTypes("image/png", "application/pdf");

    recording(FakeProvider.replying().offering(model));

    assertThat(Recording.replay(file()).capabilities()).usingRecursiveComparison().isEqualTo(model);
  }

  @Test
  void aRejectedModeIsReplayedWhicheverInputComesFirst() throws IOException {
    Extractor<Part> live =
        recording(
            FakeProvider.replying()
                .thenFail(MODE_REJECTED)
                .thenReply(Part.GOOD)
                .thenReply(Part.GOOD));
    live.extract("first");
    live.extract("second");

    for (String text : List.of("first", "second")) {
      Trace trace = replaying().extract(text).trace();

      assertThat(trace.stepDowns()).hasSize(1);
      assertThat(trace.attempts()).extracting(Attempt::mode).containsExactly(Mode.TOOL_CALL);
    }
    assertThatThrownBy(() -> replaying().extract("third")).isInstanceOf(AssertionError.class);
  }

  @Test
  void aRepeatedRequestGetsItsOutcomesInTurnAndThenTheLast() throws IOException {
    Extractor<Part> live =
        recording(FakeProvider.replying(Part.GOOD, "{\"name\":\"nut\",\"qty\":1}"));
    live.extract("same");
    live.extract("same");

    Extractor<Part> parts = replaying();

    assertThat(Stream.generate(() -> parts.extract("same").orElseThrow().name()).limit(3))
        .containsExactly("hinge", "nut", "nut");
  }

  @Test
  void anExceptionIsReplayedWithoutItsMessage() throws IOException {
    Provider broken =
        request -> {
          throw new IOException("GET /v1?key=secret");
        };
    recording(broken).withMaxTransportRetries(0).extract("text");

    Extraction<Part> replayed = replaying().withMaxTransportRetries(0).extract("text");

    assertThat(Results.errorOf(replayed).kind()).isEqualTo(ExtractionError.Kind.UNAVAILABLE);
    assertThat(file()).content(UTF_8).doesNotContain("secret");
  }

  @Test
  void threadsGiveTheSameBytesAndTheSameAnswers() throws IOException {
    Provider counter =
        request ->
            Reply.of(
                "{\"name\":\"nut\",\"qty\":"
                    + Results.lastMessage(request).replaceAll("\\D", "")
                    + "}");
    List<Integer> counts = IntStream.rangeClosed(1, 24).boxed().toList();
    Extractor<Part> inOrder = recording(counter);
    counts.forEach(count -> inOrder.extract(count + " nuts"));
    byte[] bytes = Files.readAllBytes(file());

    assertThat(inThreads(recording(counter), counts)).isEqualTo(counts);
    assertThat(file()).hasBinaryContent(bytes);
    assertThat(inThreads(replaying(), counts)).isEqualTo(counts);
  }

  private static List<Integer> inThreads(Extractor<Part> parts, List<Integer> counts) {
    List<CompletableFuture<Integer>> answers =
        counts.stream()
            .map(
                count ->
                    CompletableFuture.supplyAsync(
                        () -> parts.extract(count + " nuts").orElseThrow().qty(),
                        task -> new Thread(task).start()))
            .toList();
    return answers.stream().map(CompletableFuture::join).toList();
  }

  @Test
  void anotherRequestShowsWhatDiffersFromTheNearest() throws IOException {
    Extractor<Part> live = recording(FakeProvider.replying(Part.GOOD, Part.GOOD));
    live.extract("a box of nuts");
    live.extract("six brass hinges");

    assertThatThrownBy(() -> replaying().extract("six steel hinges"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("message 1", "six brass hinges", "six steel hinges")
        .hasMessageNotContainingAny("nuts", "system prompt");
    assertThatThrownBy(() -> replaying().withInstructions("Count twice.").extract("a box of nuts"))
        .hasMessageContainingAll("system prompt", "Count twice.")
        .hasMessageNotContaining("message 1");
  }

  @Test
  void anotherAttachmentIsAnotherRequest() throws IOException {
    FakeProvider fake = FakeProvider.replying(Part.GOOD);
    IntFunction<Input> scan =
        pixel -> Input.of("").withAttachment(Attachment.of("image/png", new byte[] {(byte) pixel}));
    recording(fake.offering(fake.capabilities().withMediaTypes("image/png")))
        .extract(scan.apply(1));

    assertThat(replaying().extract(scan.apply(1)).isSuccess()).isTrue();
    assertThatThrownBy(() -> replaying().extract(scan.apply(2)))
        .hasMessageContaining("attachment image/png");
  }

  @Test
  void readsTheFirstFormatVersionAndSkipsAWaitThatWasSatOut() throws Exception {
    Request request =
        Request.of(
            Mode.PROMPTED, "Answer in JSON.\nInvent nothing.", List.of(Message.user("six hinges")));
    Provider sample = Recording.replay(SAMPLE);

    assertThatThrownBy(() -> sample.complete(request))
        .isInstanceOfSatisfying(
            ProviderException.class,
            failure -> {
              assertThat(failure.kind()).isEqualTo(RATE_LIMITED);
              assertThat(failure.retryAfter()).hasValue(Duration.ZERO);
            });
    assertThatThrownBy(() -> sample.complete(request)).isInstanceOf(IOException.class);
    assertThat(sample.complete(request))
        .usingRecursiveComparison()
        .isEqualTo(Reply.of(Part.GOOD).withUsage(Usage.of(30, 8)).withState("signed"));
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    Files.writeString(
        file(), Files.readString(SAMPLE).replace("\"formatVersion\": 1", "\"formatVersion\": 2"));

    assertThatThrownBy(this::replaying).hasMessageContaining("format version 2 is newer than 1");
  }
}
