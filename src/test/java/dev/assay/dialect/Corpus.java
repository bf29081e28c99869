package dev.assay.dialect;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extractor;
import dev.assay.support.Documents;
import dev.assay.support.SharedData;
import dev.assay.support.Zoo;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;

/** The targets that every dialect and every local engine is tried on. */
final class Corpus {
  private static final int DOCUMENTS = 5;

  /** An extractor, and a way to get valid documents for its schema. */
  record Case(Extractor<?> extractor, Function<JsonNode, List<JsonNode>> documents) {}

  private Corpus() {}

  static Stream<Named<Case>> javaTypes() {
    return Zoo.TYPES.entrySet().stream()
        .map(type -> Named.of(type.getKey(), new Case(type.getValue(), Corpus::documents)));
  }

  static Stream<Named<Case>> awkwardSchemas() throws IOException {
    try (InputStream rows = Corpus.class.getResourceAsStream("/dialect/awkward-schemas.jsonl")) {
      return new String(rows.readAllBytes(), UTF_8).lines().map(Exchange::tree).map(Corpus::ofRow);
    }
  }

  static Stream<Named<Case>> realSchemas() throws IOException {
    return SharedData.rows("data/schemas.jsonl").stream().map(Corpus::ofRow);
  }

  private static Named<Case> ofRow(JsonNode row) {
    return Named.of(
        row.path("id").asText(),
        new Case(
            Extractor.ofSchema(row.path("schema").toString()),
            schema -> Guesses.valid(schema, DOCUMENTS)));
  }

  private static List<JsonNode> documents(JsonNode schema) {
    Random random = new Random(1);
    return Stream.generate(() -> Documents.valid(schema, random)).limit(DOCUMENTS).toList();
  }
}
