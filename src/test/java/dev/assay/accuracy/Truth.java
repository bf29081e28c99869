package dev.assay.accuracy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extractor;
import dev.assay.evaluation.Evaluation;
import dev.assay.evaluation.Leniency;
import dev.assay.support.Javac;
import dev.assay.support.SharedData;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The labelled data sets, with the records and instructions that every library is given. */
final class Truth {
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

  private final Path folder;
  private final ClassLoader loader;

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
  }

  /** The rows that {@code assay.skip} and {@code assay.rows} choose. */
  static List<JsonNode> rows(String set) throws IOException {
    return SharedData.rows("data/" + set + ".jsonl").stream()
        .skip(Integer.getInteger("assay.skip", 0))
        .limit(Integer.getInteger("assay.rows", 40))
        .toList();
  }

  /** The extractor for a set or for one intent. Small models loop, so the output is capped. */
  Extractor<?> extractor(String name) throws ReflectiveOperationException {
    Object task = ((Map<?, ?>) loader.loadClass("truth.Tasks").getField("ALL").get(null)).get(name);
    return Extractor.of((Class<?>) task.getClass().getMethod("type").invoke(task))
        .withInstructions((String) task.getClass().getMethod("instructions").invoke(task))
        .withMaxOutputTokens(300);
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
