package dev.assay.accuracy;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Examples;
import dev.assay.Extractor;
import dev.assay.evaluation.Evaluation;
import dev.assay.evaluation.Leniency;
import dev.assay.provider.Provider;
import dev.assay.provider.Providers;
import dev.assay.support.Javac;
import dev.assay.support.SharedData;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The labelled data sets, with the records and instructions that every library is given. */
final class Truth implements AutoCloseable {
  /** Small models loop, so the output is capped. */
  static final int MAX_OUTPUT_TOKENS = 300;

  static final List<String> INTENTS =
      List.of("AddToPlaylist", "BookRestaurant", "GetWeather", "RateBook");

  /** Labels that a Java constant cannot spell. */
  private static final Map<String, String> SPELLINGS =
      Map.of(
          "from_20_to_25",
          "£20-25",
          "one_out_of_5",
          "1 out of 5",
          "three_out_of_5",
          "3 out of 5",
          "five_out_of_5",
          "5 out of 5");

  private static final Duration PATIENCE = Duration.ofHours(1);

  private final Path folder;
  private final ClassLoader loader;
  private final StoredReplies replies;

  /** Compiles the records, with those of the intents under one sealed interface. */
  Truth(Path folder) throws IOException {
    this.folder = folder;
    String source =
        Files.readString(SharedData.path("truth/Tasks.java"))
            .replaceAll(
                "(?s)(record (?:" + String.join("|", INTENTS) + ")\\(.*?\\)) \\{}",
                "$1 implements Intent {}")
            .replace("private Tasks() {}", "public sealed interface Intent {}");
    Javac.compile(folder, Map.of("truth/Tasks.java", source));
    this.loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader());
    this.replies =
        new StoredReplies(
            System.getenv().getOrDefault("ASSAY_BASE_URL", "http://localhost:11434"),
            Path.of(System.getProperty("assay.replies", "target/accuracy/replies")));
  }

  /** The rows that {@code assay.skip} and {@code assay.rows} choose. */
  static List<JsonNode> rows(String set) throws IOException {
    return SharedData.rows("data/" + set + ".jsonl").stream()
        .skip(Integer.getInteger("assay.skip", 0))
        .limit(Integer.getInteger("assay.rows", 40))
        .toList();
  }

  /** The last 60 rows, with each label spelt as the record's constant is. */
  List<JsonNode> examples(String set) throws IOException, ReflectiveOperationException {
    List<JsonNode> all = SharedData.rows("data/" + set + ".jsonl");
    List<JsonNode> rows = all.subList(all.size() - 60, all.size());
    for (JsonNode row : rows) {
      ObjectNode labels = (ObjectNode) row.get("expected");
      for (RecordComponent field : type(taskOf(set, row)).getRecordComponents()) {
        String label = letters(labels.path(field.getName()).asText());
        Stream.ofNullable(field.getType().getEnumConstants())
            .flatMap(Arrays::stream)
            .map(Object::toString)
            .filter(name -> letters(SPELLINGS.getOrDefault(name, name)).equals(label))
            .forEach(name -> labels.put(field.getName(), name));
      }
    }
    return rows;
  }

  /** The intent names a row's record, and is none of its fields. */
  Examples load(List<JsonNode> examples) throws IOException {
    List<JsonNode> rows = examples.stream().<JsonNode>map(JsonNode::deepCopy).toList();
    rows.forEach(row -> ((ObjectNode) row.get("expected")).remove("intent"));
    return Examples.load(
        Files.write(
            folder.resolve("examples.jsonl"), rows.stream().map(JsonNode::toString).toList()));
  }

  static String letters(String text) {
    return text.replaceAll("[^\\p{L}\\p{N}]", "").toLowerCase(Locale.ROOT);
  }

  /** The set, or the row's intent. */
  static String taskOf(String set, JsonNode row) {
    return row.at("/expected/intent").asText(set);
  }

  /** The model that the environment names, which Ollama serves. */
  static String model() {
    String choice = System.getenv().getOrDefault("ASSAY_MODEL", "");
    assertThat(choice).as("ASSAY_MODEL").startsWith("ollama:");
    return choice.substring("ollama:".length());
  }

  /** Where both libraries reach that model. */
  String url() {
    return replies.url();
  }

  /** The extractor for a set or for one intent. */
  Extractor<?> extractor(String task) throws ReflectiveOperationException {
    return extractor(type(task), instructions(task));
  }

  Extractor<?> extractor(Class<?> type, String instructions) {
    return Extractor.of(type)
        .withProvider(provider())
        .withInstructions(instructions)
        .withMaxOutputTokens(MAX_OUTPUT_TOKENS)
        .withTimeout(PATIENCE);
  }

  Provider provider() {
    return Providers.ollama(model())
        .withBaseUrl(url())
        .withTemperature(0)
        .withReadTimeout(PATIENCE);
  }

  Class<?> type(String task) throws ReflectiveOperationException {
    return (Class<?>) part(task, "type");
  }

  String instructions(String task) throws ReflectiveOperationException {
    return (String) part(task, "instructions");
  }

  private Object part(String name, String part) throws ReflectiveOperationException {
    Object task = ((Map<?, ?>) loader.loadClass("truth.Tasks").getField("ALL").get(null)).get(name);
    return task.getClass().getMethod(part).invoke(task);
  }

  @Override
  public void close() {
    replies.close();
  }

  Class<?> anyIntent() throws ClassNotFoundException {
    return loader.loadClass("truth.Tasks$Intent");
  }

  /** Text is compared on its letters and digits alone, and lists in any order. */
  Evaluation evaluation(List<JsonNode> rows) throws IOException {
    Path file =
        Files.write(folder.resolve("rows.jsonl"), rows.stream().map(JsonNode::toString).toList());
    return Evaluation.of(file)
        .withIgnored("intent")
        .withLeniency(Leniency.lettersAndDigits())
        .withLeniency(Leniency.anyOrder())
        .withLeniency(Leniency.ofText((label, answer) -> label.equals(SPELLINGS.get(answer))));
  }
}
