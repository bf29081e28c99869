package dev.assay.batch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import dev.assay.Attempt;
import dev.assay.BatchJob;
import dev.assay.BatchProgress;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.provider.StopReason;
import dev.assay.support.ModelServer;
import dev.assay.support.Part;
import dev.assay.support.SharedData;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Serves the batches that vendors gave to the test suite of ruby_llm, in their order. Only the ids
 * of the lines are changed, to those that Assay sent.
 */
@SharedData.Required
class RecordedBatchesTest extends JobFixture {
  private static final Pattern ID = Pattern.compile("\"custom_id\": ?\"(\\w+)\"");

  private final List<String> ids = new CopyOnWriteArrayList<>();
  private final List<String> recordedCalls = new ArrayList<>();
  private final List<String> calls = new CopyOnWriteArrayList<>();

  private static JsonNode interactions(String name) throws IOException {
    try (Stream<Path> files = Files.list(SharedData.path("data/cassettes/ruby_llm"))) {
      Path file =
          files
              .filter(path -> path.getFileName().toString().matches("batch_with_" + name + ".*"))
              .findFirst()
              .orElseThrow();
      return new ObjectMapper(new YAMLFactory()).readTree(file.toFile()).get("http_interactions");
    }
  }

  /** The trial call, and then the recording. Assay does not poll again once a batch has ended. */
  private ModelServer replay(Api api, String name, int polls) throws IOException {
    List<ModelServer.Step> steps = new ArrayList<>();
    steps.add(ModelServer.ok(api.reply(Part.GOOD, true, 1, 1).toString()));
    boolean ended = false;
    for (JsonNode recorded : interactions(name)) {
      String path = URI.create(recorded.at("/request/uri").asText()).getPath();
      String body = recorded.at("/response/body/string").asText();
      if (ended && !path.matches(".*/(results|content)")) {
        continue;
      }
      ended |= body.matches("(?s).*status\": ?\"(ended|completed)\".*");
      if (path.endsWith("/cancel")) {
        for (int i = 0; i < polls; i++) {
          steps.add(ModelServer.ok(interactions(name).at("/0/response/body/string").asText()));
        }
      }
      recordedCalls.add(recorded.at("/request/method").asText() + " " + path);
      steps.add(
          (exchange, request) -> {
            calls.add(exchange.getRequestMethod().toLowerCase(Locale.ROOT) + " " + request.path());
            ID.matcher(request.body()).results().forEach(id -> ids.add(id.group(1)));
            String ours =
                ID.matcher(body)
                    .replaceAll(
                        id -> "\"custom_id\":\"" + ids.get(Integer.parseInt(id.group(1))) + "\"");
            ModelServer.ok(ours).respond(exchange, request);
          });
    }
    return ModelServer.start(steps);
  }

  private BatchJob<Part> job(Api api, ModelServer server, int inputs, List<BatchProgress> heard) {
    return Extractor.of(Part.class)
        .withProvider(api.at(server.url()))
        .withReplyStore(store)
        .withMaxAttempts(1)
        .batch("recorded", Orders.upTo(inputs), QUICK.withProgress(heard::add));
  }

  @ParameterizedTest
  @CsvSource({
    "RESPONSES, openai, 4 Jupiter, 36, 224, 0 1 2",
    "ANTHROPIC, anthropic.*answers_staged, 4 Jupiter, 39, 9, 0 2",
    "ANTHROPIC, anthropic.*reloads, 6, 20, 5, 0 1"
  })
  void aWholeBatchIsRead(Api api, String name, String texts, long in, long out, String progress)
      throws IOException {
    List<String> expected = List.of(texts.split(" "));
    List<BatchProgress> heard = new ArrayList<>();
    try (var server = replay(api, name, 0)) {
      BatchJob<Part> job = job(api, server, expected.size() + 1, heard);
      job.await(LONG);

      List<Attempt> replies =
          Orders.all(job.results()).stream()
              .filter(result -> !result.isSuccess())
              .map(Extraction::trace)
              .map(trace -> trace.attempts().get(0))
              .toList();

      assertThat(replies).map(Attempt::rawOutput).containsExactlyInAnyOrderElementsOf(expected);
      assertThat(replies).map(Attempt::stopReason).containsOnly(StopReason.COMPLETE);
      assertThat(replies.stream().mapToLong(reply -> reply.usage().inputTokens()).sum())
          .isEqualTo(in);
      assertThat(replies.stream().mapToLong(reply -> reply.usage().outputTokens()).sum())
          .isEqualTo(out);
      assertThat(heard.stream().map(state -> state.answered() + "").distinct())
          .containsExactly(progress.split(" "));
      assertThat(calls).isEqualTo(recordedCalls);
    }
  }

  @Test
  void aBatchIsCancelled() throws IOException {
    try (var server = replay(Api.ANTHROPIC, "anthropic.*cancels", 1)) {
      BatchJob<Part> job = job(Api.ANTHROPIC, server, 2, new ArrayList<>());
      job.advance();

      assertThat(job.cancel().openBatches()).isOne();
      assertThat(calls).isEqualTo(recordedCalls).hasSize(2);
    }
  }
}
