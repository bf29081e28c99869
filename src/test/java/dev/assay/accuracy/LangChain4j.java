package dev.assay.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Extractor;
import dev.assay.evaluation.EvaluationResult;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Mode;
import dev.assay.provider.Reply;
import dev.assay.provider.Usage;
import dev.assay.support.Javac;
import dev.assay.testing.FakeProvider;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** LangChain4j on the same tasks, in a JVM of its own, since its jars clash with Assay's. */
final class LangChain4j {
  private static final Path PEERS = Path.of("src", "benchmark", "peers");
  private static final Path JARS = Path.of("target", "benchmark", "LangChain4j.classpath");
  private static final String MAIN = "AnswersOfLangChain4j";

  private final Truth truth;
  private final Path folder;
  private final String classPath;

  /** The folder is the one that holds the compiled records. */
  LangChain4j(Truth truth, Path folder) throws IOException, InterruptedException {
    this.truth = truth;
    this.folder = folder;
    if (!Files.exists(JARS)) {
      run("./mvnw", "-q", "-f", PEERS.toString(), "-PLangChain4j");
    }
    classPath = Files.readString(JARS).strip() + File.pathSeparator + folder;
    compile(MAIN, Files.readString(PEERS.resolve(MAIN + ".java")));
  }

  EvaluationResult run(String task, List<JsonNode> rows, List<JsonNode> examples) throws Exception {
    String service = task + "Service";
    compile(
        service,
        "public interface %s { %s extract(String text); }"
            .formatted(service, truth.type(task).getCanonicalName()));
    ObjectNode job =
        JsonNodeFactory.instance
            .objectNode()
            .put("url", truth.url() + "/v1")
            .put("model", Truth.model())
            .put("service", service)
            .put("instructions", truth.instructions(task))
            .put("maxOutputTokens", Truth.MAX_OUTPUT_TOKENS);
    job.putArray("examples").addAll(examples);
    job.putArray("texts").addAll(rows.stream().map(row -> row.get("text")).toList());
    Path jobFile = Files.writeString(folder.resolve("job.json"), job.toString());
    Path answers = folder.resolve("answers.json");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String main = "dev.assay.benchmark.peer." + MAIN;
    run(java, "-XX:TieredStopAtLevel=1", "-cp", classPath, main, jobFile + "", answers + "");
    return score(rows, Json.read(Files.readString(answers)));
  }

  /** Plays the answers through a schema that takes any object, so that Assay only scores them. */
  private EvaluationResult score(List<JsonNode> rows, JsonNode answers) throws IOException {
    FakeProvider played = FakeProvider.replying().offering(Mode.PROMPTED);
    for (JsonNode answer : answers) {
      assertThat(answer.has("inputTokens")).as("a reply behind %s", answer).isTrue();
      Usage usage =
          Usage.of(answer.get("inputTokens").asLong(), answer.get("outputTokens").asLong());
      String text = answer.has("value") ? answer.get("value").toString() : "No value.";
      played.thenReply(Reply.of(text).withUsage(usage));
    }
    return truth
        .evaluation(rows)
        .run(Extractor.ofSchema("{\"type\":\"object\"}").withProvider(played).withMaxAttempts(1));
  }

  private void compile(String name, String source) throws IOException {
    Javac.compile(folder, Map.of(name + ".java", source), "-parameters", "-cp", classPath);
  }

  private void run(String... command) throws IOException, InterruptedException {
    Path log = folder.resolve("peer.log");
    var process = new ProcessBuilder(command).redirectErrorStream(true);
    int status = process.redirectOutput(log.toFile()).start().waitFor();
    assertThat(status).as(Files.readString(log)).isZero();
  }
}
