package dev.assay.provider;

import static dev.assay.provider.Streams.events;
import static dev.assay.provider.Streams.serve;
import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.json;
import static dev.assay.support.Watched.chunks;
import static dev.assay.support.Watched.watch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.ExtractionError.Kind;
import dev.assay.ExtractionStream;
import dev.assay.Extractor;
import dev.assay.StreamEvent.Snapshot;
import dev.assay.support.ModelServer;
import dev.assay.support.Watched;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class StreamedWireTest {
  private static final String KEY = "sk-0123456789abcdefghij";
  private static final String[] FAULT = {"{\"name\":\"hi", "nge\",\"qty\":1", "2}"};
  private static final Part TWELVE = new Part("hinge", 12);

  private static Extractor<Part> parts(Provider provider) {
    return Extractor.of(Part.class).withProvider(provider).withMaxTransportRetries(0);
  }

  private static Watched<Part> watchOne(Wire wire, List<String> events) {
    try (var server = ModelServer.start(serve(events))) {
      return watch(parts(wire.at(server).withApiKey(KEY)));
    }
  }

  /** The events up to the one with the second chunk. */
  private static List<String> start(Wire wire) {
    List<String> all = events(wire, Mode.STRICT_SCHEMA, FAULT);
    int last = 0;
    while (!all.get(last).contains("nge\\\"")) {
      last++;
    }
    return new ArrayList<>(all.subList(0, last + 1));
  }

  @ParameterizedTest
  @EnumSource(Wire.class)
  void theAnswerComesInPiecesWithoutItsReasoning(Wire wire) {
    try (var server = ModelServer.start(serve(events(wire, Mode.STRICT_SCHEMA, FAULT)))) {
      Watched<Part> seen = watch(parts(wire.at(server)));

      assertThat(seen.snapshots())
          .containsExactly("{'name':'hi'}", "{'name':'hinge'}", "{'name':'hinge','qty':12}");
      assertThat(seen.result().orElseThrow()).isEqualTo(TWELVE);
      assertThat(seen.result().trace().usage()).isEqualTo(Usage.of(7, 9));
      assertThat(server.body(0).path("stream").asBoolean()).isEqualTo(wire != Wire.GEMINI);
      assertThat(server.requests().get(0).path().endsWith("/m:streamGenerateContent?alt=sse"))
          .isEqualTo(wire == Wire.GEMINI);
    }
  }

  @ParameterizedTest
  @EnumSource(Wire.class)
  void aToolCallStreamsAndItsRepairReplaysTheSignedTurn(Wire wire) {
    try (var server =
        ModelServer.start(
            serve(events(wire, Mode.TOOL_CALL, chunks(Wire.NONE_ORDERED, 5))),
            serve(events(wire, Mode.TOOL_CALL, FAULT)))) {
      Watched<Part> seen = watch(parts(wire.at(server)).withMode(Mode.TOOL_CALL));

      assertThat(seen.result().orElseThrow()).isEqualTo(TWELVE);
      assertThat(seen.story()).containsExactly("discard");
      assertThat(seen.snapshots())
          .contains("{'name':'hinge','qty':0}")
          .noneMatch(snapshot -> snapshot.contains("gasket"));
      assertThat(server.requests().get(1).body().replace("\\", ""))
          .contains(Streams.SIGNATURE, Wire.NONE_ORDERED, "qty: must be")
          .containsPattern("\"c1\".*\"c1\"")
          .doesNotContain("partial_json");
    }
  }

  @Test
  void anthropicGetsBackWhatItTakesAfterArgumentsThatAreNoJson() {
    Wire wire = Wire.ANTHROPIC;
    try (var server =
        ModelServer.start(
            serve(events(wire, Mode.TOOL_CALL, "{\"name\": hinge}")),
            serve(events(wire, Mode.TOOL_CALL, FAULT)))) {
      Extraction<Part> result = watch(parts(wire.at(server)).withMode(Mode.TOOL_CALL)).result();

      assertThat(result.trace().attempts().get(0).rawOutput()).isEqualTo("{\"name\": hinge}");
      JsonNode turn = server.body(1).at("/messages/1/content");
      assertThat(turn.findValuesAsText("type")).containsExactly("thinking", "tool_use");
      assertThat(turn.at("/1/input")).hasToString("{}");
    }
  }

  @Test
  void mistralsThinkingAndUnnumberedCallsAreKeptApart() throws Exception {
    List<String> events =
        Stream.of(
                "{'content':[{'type':'thinking','thinking':[{'type':'text','text':'hm'}]}]}",
                "{'content':'so','tool_calls':[{'id':'a','function':{'arguments':'[1'}}]}",
                "{'tool_calls':[{'function':{'arguments':']'}},{'id':'b','function':{'arguments':'[2]'}}]}")
            .map(delta -> json("{'choices':[{'delta':" + delta + ",'finish_reason':'stop'}]}"))
            .map(event -> Streams.framed(Wire.CHAT, event))
            .toList();
    try (var server = ModelServer.start(serve(events))) {
      List<String> pieces = new ArrayList<>();

      Reply reply = server.provider().stream(Wire.request(Mode.TOOL_CALL), pieces::add);

      assertThat(pieces).containsExactly("[1", "]");
      assertThat(reply.toolCalls()).extracting(ToolCall::arguments).containsExactly("[1]", "[2]");
      assertThat(reply.text()).isEqualTo("so");
      assertThat(reply.state().orElseThrow()).contains("\"hm\"");
    }
  }

  @ParameterizedTest
  @EnumSource(Wire.class)
  void aStreamThatEndsBeforeItsStopReasonFailsEvenIfTheJsonIsWhole(Wire wire) {
    List<String> all = events(wire, Mode.STRICT_SCHEMA, FAULT);
    List<String> midEvent = start(wire);
    midEvent.add(all.get(midEvent.size()).substring(0, 30));

    for (List<String> cut :
        List.of(List.<String>of(), start(wire), midEvent, all.subList(0, midEvent.size()))) {
      assertThat(errorOf(watchOne(wire, cut).result()).kind()).isEqualTo(Kind.UNAVAILABLE);
    }
  }

  @ParameterizedTest
  @EnumSource(Wire.class)
  void anErrorEventIsSortedRetriedAndFreeOfTheKey(Wire wire) {
    List<String> failing = start(wire);
    failing.add(Streams.outage(wire, "no room for " + KEY));
    failing.addAll(events(wire, Mode.STRICT_SCHEMA, FAULT));

    ExtractionError error = errorOf(watchOne(wire, failing).result());
    assertThat(error.kind()).isEqualTo(Kind.UNAVAILABLE);
    assertThat(error.message()).contains("no room for [redacted]");

    try (var server =
        ModelServer.start(
            serve(failing).withHeader("retry-after", "0"),
            serve(events(wire, Mode.STRICT_SCHEMA, FAULT)))) {
      Watched<Part> seen = watch(parts(wire.at(server)).withMaxTransportRetries(1));
      assertThat(seen.story()).containsExactly("discard");
      assertThat(seen.result().orElseThrow()).isEqualTo(TWELVE);
    }
  }

  @Test
  void aFailedResponseIsSortedByItsError() {
    String event = "{'type':'response.failed','response':{'error':{'code':'rate_limit_exceeded'}}}";

    assertThat(
            errorOf(
                    watchOne(Wire.RESPONSES, List.of(Streams.framed(Wire.RESPONSES, json(event))))
                        .result())
                .kind())
        .isEqualTo(Kind.RATE_LIMITED);
  }

  @ParameterizedTest
  @EnumSource(Wire.class)
  void aDamagedEventIsNotSkipped(Wire wire) {
    List<String> events = new ArrayList<>(events(wire, Mode.STRICT_SCHEMA, FAULT));
    events.add(start(wire).size(), Streams.framed(wire, "{\"broken " + KEY));

    ExtractionError error = errorOf(watchOne(wire, events).result());

    assertThat(error.kind()).isEqualTo(Kind.UNAVAILABLE);
    assertThat(error.message()).contains("broken [redacted]");
  }

  @Test
  void anEchoedKeyIsInNoSnapshot() {
    String reply = "{\"name\":\"" + KEY + " sk-1\",\"qty\":1}";

    Watched<Part> seen =
        watchOne(Wire.CHAT, events(Wire.CHAT, Mode.STRICT_SCHEMA, chunks(reply, 2)));

    assertThat(seen.snapshots()).hasSizeGreaterThan(2).noneMatch(json -> json.contains("sk-0"));
    assertThat(seen.story()).isEmpty();
    assertThat(seen.result().orElseThrow().name()).isEqualTo("[redacted] sk-1");
  }

  @ParameterizedTest
  @ValueSource(strings = {": alive\n\n", "one line without end "})
  void anEndlessStreamStopsAtTheLimit(String piece) {
    try (var server =
        ModelServer.start(serve(Collections.nCopies(10_000_000, piece.repeat(100))))) {
      ExtractionError error = errorOf(watch(parts(server.provider())).result());

      assertThat(error.kind()).isEqualTo(Kind.PROVIDER_FAILED);
      assertThat(error.message()).contains("withMaxResponseBytes");
    }
  }

  @ParameterizedTest
  @EnumSource(Wire.class)
  void aServerThatAnswersInOnePieceOrWithAnErrorIsUnderstood(Wire wire) {
    try (var server = ModelServer.start(wire.says(Wire.GOOD), ModelServer.error(401, "no"))) {
      assertThat(watch(parts(wire.at(server))).snapshots())
          .containsExactly("{'name':'hinge','qty':6}");
      assertThat(errorOf(watch(parts(wire.at(server))).result()).kind())
          .isEqualTo(Kind.ACCESS_DENIED);
    }
  }

  @Test
  void aServerThatRefusesTheUsageOptionOrTheStreamIsAskedWithoutInTheSameMode() {
    try (var server =
        ModelServer.start(
            ModelServer.error(422, "Extra inputs are not permitted: stream_options"),
            ModelServer.error(400, "response_format json_schema does not support streaming"),
            ModelServer.chat(Wire.GOOD))) {
      Extraction<Part> result = watch(parts(server.provider())).result();

      assertThat(result.isSuccess()).isTrue();
      assertThat(result.trace().stepDowns()).isEmpty();
      assertThat(server.requests())
          .extracting(sent -> sent.json().has("stream"), sent -> sent.json().has("stream_options"))
          .containsExactly(tuple(true, true), tuple(true, false), tuple(false, false));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"closed", "timed out", "finished"})
  void aServerThatKeepsTheConnectionOpenIsHungUpOn(String how) throws Exception {
    List<String> events =
        how.equals("finished") ? events(Wire.CHAT, Mode.STRICT_SCHEMA, FAULT) : start(Wire.CHAT);
    CountDownLatch hungUp = new CountDownLatch(1);
    try (var server =
        new FaultyServer(
            socket -> {
              FaultyServer.write(socket, "HTTP/1.1 200 OK\r\n\r\n" + String.join("", events));
              if (socket.getInputStream().read() < 0) {
                hungUp.countDown();
              }
            })) {
      ExtractionStream<Part> stream =
          parts(server.provider())
              .withTimeout(Duration.ofSeconds(how.equals("timed out") ? 2 : 600))
              .stream("a text");
      if (how.equals("closed")) {
        assertThat(stream.iterator().next()).isInstanceOf(Snapshot.class);
        stream.close();
      }

      assertThat(stream.result().<Object>map(part -> part).orElseGet(ExtractionError::kind))
          .isEqualTo(
              Map.of("closed", Kind.CANCELLED, "timed out", Kind.TIMEOUT, "finished", TWELVE)
                  .get(how));
      hungUp.await();
    }
  }
}
