package dev.assay.evidence;

import static dev.assay.support.Results.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.provider.Provider;
import dev.assay.provider.Providers;
import dev.assay.support.ModelServer;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FollowUpTest {
  record Venue(String name, Optional<Boolean> dogs) {}

  private static final String TEXT = "The Anchor Inn does not allow dogs.";
  private static final String MISSPELT = json("{'name':'The Ancor Inn','dogs':null}");
  private static final String CHOSEN = json("{'name':'The Anchor Inn'}");
  private static final String DOGS = json("{'name':'The Anchor Inn','dogs':true}");
  private static final Extractor<Venue> PLAIN = Extractor.of(Venue.class);
  private static final Extractor<Venue> GROUNDED = PLAIN.withGrounding();

  private static Provider localEngine(ModelServer server) {
    return Providers.vllm("m").withBaseUrl(server.url());
  }

  @Test
  void aNarrowedQuestionContinuesTheFirstRequest() {
    try (var server = ModelServer.replying(MISSPELT, CHOSEN)) {
      Venue venue = GROUNDED.withProvider(server.provider()).extract(TEXT).orElseThrow();

      JsonNode first = server.body(0).get("messages");
      JsonNode second = server.body(1).get("messages");
      assertThat(venue.name()).isEqualTo("The Anchor Inn");
      assertThat(second).hasSize(4).startsWith(first.get(0), first.get(1));
      assertThat(second.at("/2/content").asText()).isEqualTo(MISSPELT);
      assertThat(second.at("/3/content").asText()).contains("not in the document", "name");
    }
  }

  @Test
  void inTheFirstPromptVersionItStartsAfresh() {
    try (var server = ModelServer.replying(MISSPELT, CHOSEN)) {
      Provider first = server.provider().withCapabilities(model -> model.withPromptVersion(1));

      GROUNDED.withProvider(first).extract(TEXT).orElseThrow();

      assertThat(server.body(1).get("messages")).hasSize(2);
      assertThat(server.body(1).at("/messages/0/content").asText())
          .endsWith("Answer null only where none of the allowed values is right.");
    }
  }

  @ParameterizedTest
  @CsvSource({"no, false", "yes, true", "not stated,", "nonsense, true"})
  void aLocalEngineIsAskedForAnOptionalBooleanByItself(String said, Boolean dogs) {
    try (var server = ModelServer.replying(DOGS, json("{'dogs':'" + said + "'}"))) {
      Extraction<Venue> result = GROUNDED.withProvider(localEngine(server)).extract(TEXT);

      assertThat(result.orElseThrow().dogs()).isEqualTo(Optional.ofNullable(dogs));
      assertThat(result.trace().changedByRepair()).hasSize(Boolean.TRUE.equals(dogs) ? 0 : 1);
      assertThat(server.body(1).at("/messages/0")).isEqualTo(server.body(0).at("/messages/0"));
    }
  }

  @Test
  void soIsItForARunTimeSchema() {
    String schema = json("{'type':'object','properties':{'dogs':{'type':'boolean'}}}");
    try (var server = ModelServer.replying(json("{'dogs':true}"), json("{'dogs':'no'}"))) {
      var extractor = Extractor.ofSchema(schema).withGrounding().withProvider(localEngine(server));

      assertThat(extractor.extract(TEXT).orElseThrow()).isEqualTo(Map.of("dogs", false));
    }
  }

  @Test
  void theFirstAnswerStandsIfThatQuestionFails() {
    try (var server = ModelServer.start(ModelServer.chat(DOGS), ModelServer.error(400, "No"))) {
      Venue venue = GROUNDED.withProvider(localEngine(server)).extract(TEXT).orElseThrow();

      assertThat(venue.dogs()).contains(true);
    }
  }

  @Test
  void itIsNotAskedWithoutGroundingAnAttemptToSpareOrALocalEngine() {
    try (var server = ModelServer.replying(DOGS, DOGS, DOGS, DOGS)) {
      Provider local = localEngine(server);

      PLAIN.withProvider(local).extract(TEXT).orElseThrow();
      GROUNDED.withoutGrounding("dogs").withProvider(local).extract(TEXT).orElseThrow();
      GROUNDED.withMaxAttempts(1).withProvider(local).extract(TEXT).orElseThrow();
      GROUNDED.withProvider(server.provider()).extract(TEXT).orElseThrow();

      assertThat(server.requests()).hasSize(4);
    }
  }
}
