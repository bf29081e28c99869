package dev.assay.provider;

import static dev.assay.provider.Outcomes.ORDER;
import static dev.assay.provider.Outcomes.errorOf;
import static dev.assay.provider.Outcomes.parts;
import static dev.assay.provider.Wire.GOOD;
import static dev.assay.provider.Wire.json;
import static dev.assay.support.ModelServer.ok;
import static dev.assay.support.ModelServer.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExtractionError.Kind;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Received;
import dev.assay.support.ModelServer.Step;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Ollama drops an image that its model cannot see, so it is asked first. */
class OllamaVisionTest {
  private static final Input PHOTO =
      Input.of(ORDER).withAttachment(Attachment.of("image/png", new byte[] {1}));
  private static final Step ANSWER = Wire.OLLAMA.says(GOOD);

  private static HttpProvider ollama(String model, ModelServer server) {
    return Providers.ollama(model).withBaseUrl(server.url());
  }

  @Test
  void aModelThatListsVisionIsAskedAboutOnceAndOnlyForAnImage() {
    try (var server =
        ModelServer.start(ANSWER, ok("{\"capabilities\":[\"completion\",\"vision\"]}"), ANSWER)) {
      Extractor<Part> parts = parts(ollama("acme/reader:2b", server));

      parts.extract(ORDER).orElseThrow();
      parts.stream(PHOTO).result().orElseThrow();
      parts.extract(PHOTO).orElseThrow();

      assertThat(server.requests())
          .map(Received::path)
          .containsExactly("/api/chat", "/api/show", "/api/chat", "/api/chat");
      assertThat(server.body(1)).isEqualTo(json("{'model':'acme/reader:2b'}"));
      assertThat(server.body(3).at("/messages/1/images")).hasSize(1);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          200 | {"capabilities":["completion","tools"]} | REQUEST_REJECTED
          200 | {"template":"an old server lists none"} | REQUEST_REJECTED
          404 | {"error":"model not found"} | MISCONFIGURED
          """)
  void anyOtherIsSentNoImage(int status, String shown, Kind kind) {
    try (var server = ModelServer.start(status(status, shown), ANSWER)) {
      assertThat(errorOf(parts(ollama("qwen3:8b", server)).extract(PHOTO)).kind()).isEqualTo(kind);
      assertThat(server.requests()).map(Received::path).containsExactly("/api/show");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "llava",
        "gemma4",
        "qwen3.5:9b",
        "ministral-3:8b",
        "deepseek-ocr",
        "glm-ocr:latest"
      })
  void aModelThatIsKnownToSeeNeedsNoQuestion(String model) {
    try (var server = ModelServer.start(ANSWER)) {
      parts(ollama(model, server)).extract(PHOTO).orElseThrow();

      assertThat(server.requests()).map(Received::path).containsExactly("/api/chat");
    }
  }

  @Test
  void theUsersWordIsTakenButOnlyAboutMedia() {
    try (var server = ModelServer.start(ANSWER)) {
      HttpProvider mine = ollama("mine", server);

      parts(mine.withCapabilities(c -> c.withMediaTypes("image/png", "image/jpeg")).withTopP(1))
          .extract(PHOTO)
          .orElseThrow();
      errorOf(parts(mine.withCapabilities(c -> c.withOutputTokens(99, 99))).extract(PHOTO));

      assertThat(server.requests()).map(Received::path).containsExactly("/api/chat", "/api/show");
    }
  }
}
