package dev.assay.provider;

import static dev.assay.provider.Outcomes.ORDER;
import static dev.assay.provider.Outcomes.errorOf;
import static dev.assay.provider.Outcomes.modesOf;
import static dev.assay.provider.Outcomes.parts;
import static dev.assay.provider.Wire.GOOD;
import static dev.assay.support.ModelServer.chat;
import static dev.assay.support.ModelServer.error;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Step;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ModeChoiceTest {
  private static Step rejecting(String marker, String complaint, Step otherwise) {
    return (exchange, request) ->
        (request.body().contains(marker) ? error(400, complaint) : otherwise)
            .respond(exchange, request);
  }

  @Test
  void aServerWithNoSchemaModeIsAskedForItOnce() {
    Step step = rejecting("\"json_schema\"", "json_schema is not supported", chat(GOOD));
    try (var server = ModelServer.start(step)) {
      Extractor<Part> parts = parts(server.provider());

      assertThat(parts.extract(ORDER).orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(parts.extract(ORDER).orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(server.requests()).hasSize(3);
    }
  }

  @Test
  void anUnrelatedRejectionCausesNoStepDown() {
    try (var server = ModelServer.start(error(400, "Invalid value for 'user'"), chat(GOOD))) {
      Extractor<Part> parts = parts(server.provider());

      assertThat(errorOf(parts.extract(ORDER)).kind())
          .isEqualTo(ExtractionError.Kind.REQUEST_REJECTED);
      assertThat(server.requests()).hasSize(1);
      assertThat(modesOf(parts.extract(ORDER))).containsExactly(Mode.STRICT_SCHEMA);
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"STRICT_SCHEMA", "TOOL_CALL"})
  void thinkingStaysOnWhereItConflictsWithAForcedTool(Mode first) {
    String conflict = "Thinking may not be enabled when tool_choice forces tool use.";
    Step step = rejecting("\"type\":\"tool\"", conflict, Wire.ANTHROPIC.says(GOOD));
    try (var server = ModelServer.start(step)) {
      Provider thinking =
          Providers.anthropic("claude-haiku-4-5")
              .withBaseUrl(server.url())
              .withExtraBody("{\"thinking\":{\"type\":\"enabled\",\"budget_tokens\":1024}}")
              .withCapabilities(c -> c.withModes(first, Mode.TOOL_CALL, Mode.PROMPTED));

      assertThat(parts(thinking).extract(ORDER).orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(server.requests())
          .extracting(request -> request.json().at("/thinking/type").asText())
          .containsOnly("enabled");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aSchemaThatIsAcceptedAndIgnoredIsRepaired(Wire wire) {
    try (var server = ModelServer.start(wire.says("Six hinges."), wire.says(GOOD))) {
      Extraction<Part> result = parts(wire.at(server)).extract(ORDER);

      assertThat(result.orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(modesOf(result)).containsExactly(Mode.STRICT_SCHEMA, Mode.STRICT_SCHEMA);
    }
  }
}
