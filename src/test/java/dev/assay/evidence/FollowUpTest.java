package dev.assay.evidence;

import static dev.assay.support.Results.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extractor;
import dev.assay.provider.Provider;
import dev.assay.support.ModelServer;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class FollowUpTest {
  record Venue(String name, Optional<Boolean> dogs) {}

  private static final String TEXT = "The Anchor Inn does not allow dogs.";
  private static final String MISSPELT = json("{'name':'The Ancor Inn','dogs':null}");
  private static final String CHOSEN = json("{'name':'The Anchor Inn'}");
  private static final Extractor<Venue> GROUNDED = Extractor.of(Venue.class).withGrounding();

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
}
