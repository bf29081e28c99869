package dev.assay.provider;

import static dev.assay.provider.Wire.GOOD;
import static dev.assay.provider.Wire.NONE_ORDERED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Examples;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.internal.support.json.Json;
import dev.assay.support.ModelServer;
import dev.assay.support.Part;
import dev.assay.support.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ExampleTurnsTest {
  record Stock(Map<String, Integer> counts) {}

  @TempDir Path folder;

  private Examples examples(String row) throws IOException {
    return Examples.load(
        Files.writeString(folder.resolve("rows.jsonl"), Wire.json(row).toString()));
  }

  /** The turns of a request, without the system prompt. */
  private static List<JsonNode> turns(JsonNode body) {
    return Stream.of("messages", "input", "contents")
        .flatMap(key -> Json.elements(body.path(key)))
        .filter(turn -> !Set.of("system", "developer").contains(turn.path("role").asText()))
        .toList();
  }

  @ParameterizedTest
  @EnumSource
  void aRowIsAPlainPairOfTurnsInEveryModeAndARepairFollowsTheInput(Wire wire) throws IOException {
    Examples known = examples("{'id':1,'text':'9 pins','expected':{'name':'pin','qty':9}}");
    for (Mode mode : Mode.values()) {
      Function<String, ModelServer.Step> reply =
          mode == Mode.TOOL_CALL ? wire::callsTwice : wire::says;
      try (var server = ModelServer.start(reply.apply(NONE_ORDERED), reply.apply(GOOD))) {
        Provider provider = wire.at(server);
        if (!provider.capabilities().modes().contains(mode)) {
          continue;
        }

        Extraction<Part> result =
            Extractor.of(Part.class)
                .withProvider(provider)
                .withMode(mode)
                .withExamples(known)
                .extract("six hinges");

        assertThat(result.orElseThrow()).isEqualTo(Part.HINGE);
        List<JsonNode> first = turns(server.body(0));
        assertThat(first)
            .extracting(turn -> turn.path("role").asText())
            .containsExactly("user", wire == Wire.GEMINI ? "model" : "assistant", "user");
        assertThat(first.get(0).toString()).contains("9 pins");
        assertThat(first.get(1).toString()).contains(Json.quote("{\"name\": \"pin\", \"qty\": 9}"));
        assertThat(first.get(2).toString()).contains("six hinges");
        assertThat(turns(server.body(1))).hasSizeGreaterThan(4).containsSequence(first);
      }
    }
  }

  record Bill(LocalDate issued) {}

  @Test
  void aDateIsShownAsItsRowWritesItWhereTheModelIsAskedToCopy() throws IOException {
    try (var server = ModelServer.start(Wire.OLLAMA.says("{\"issued\":\"2018-04-26\"}"))) {
      Extractor.of(Bill.class)
          .withProvider(Wire.OLLAMA.at(server))
          .withExamples(
              examples("{'id':1,'text':'On 25/03/2018','expected':{'issued':'2018-03-25'}}"))
          .extract("On 26/04/2018")
          .orElseThrow();

      assertThat(turns(server.body(0)).get(1).toString()).contains("25/03/2018");
    }
  }

  @Test
  void anAnswerIsShownInTheFormThatTheDialectAsksFor() throws IOException {
    String pairs = Results.json("{'counts': [{'key': 'pins', 'value': 9}]}");
    try (var server = ModelServer.start(Wire.RESPONSES.says(pairs))) {
      Extractor.of(Stock.class)
          .withProvider(Wire.RESPONSES.at(server))
          .withExamples(examples("{'id':1,'text':'9 pins','expected':{'counts':{'pins':9}}}"))
          .extract("pins: 9")
          .orElseThrow();

      assertThat(turns(server.body(0)).get(1).toString()).contains(Json.quote(pairs));
    }
  }
}
