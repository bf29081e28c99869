package dev.assay.provider;

import static dev.assay.provider.Outcomes.errorOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.internal.support.json.Json;
import dev.assay.support.ModelServer;
import dev.assay.support.SharedData;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Serves the responses that vendors really gave, from other projects' test recordings. */
@SharedData.Required
class RecordedExchangesTest {
  record Author(@JsonProperty("first_name") String first, @JsonProperty("last_name") String last) {}

  record Book(String title, Author author, int rating) {}

  record Payment(BigDecimal amount) {}

  record Person(String name, int age) {}

  record Handbook(String instructions) {}

  record Sum(@JsonProperty("integer_a") int a, @JsonProperty("integer_b") int b, int answer) {}

  record Config(String name, Map<String, String> metadata) {}

  record Place(String city, Optional<String> country) {}

  record Tagged(String kind, Place data) {}

  record Union(Tagged result) {}

  private static final Book BOOK =
      new Book("THE NAME OF THE WIND", new Author("Patrick", "Rothfuss"), 7);

  /** The value or the kind of error; null for a refusal that is valid output and stops normally. */
  private static Object expected(String name) {
    return switch (name) {
      case "anthropic/prompted-json-fenced",
          "anthropic/structured",
          "anthropic/tool-use",
          "gemini/function-call",
          "gemini/structured",
          "openai/chat-structured",
          "openai/chat-tool-call",
          "openai/responses-structured",
          "openai/responses-tool-call" ->
          BOOK;
      case "anthropic/structured-decimal" -> new Payment(new BigDecimal("12.34"));
      case "anthropic/structured-flat" -> new Person("John", 30);
      case "gemini/structured-after-thought" -> new Sum(2, 2, 4);
      case "gemini/structured-map" ->
          new Config("api-config", Map.of("author", "Alice", "version", "1.0"));
      case "gemini/structured-optional-fields" -> new Place("Paris", Optional.empty());
      case "ollama/chat-structured-with-reasoning" -> new Place("Paris", Optional.of("France"));
      case "openai/chat-structured-union" ->
          new Union(new Tagged("CityLocation", new Place("Mexico City", Optional.of("Mexico"))));
      case "anthropic/refusal-inside-tool-input", "gemini/refusal-inside-json" -> null;
      case "anthropic/truncated",
          "gemini/truncated-empty-thinking",
          "openai/chat-truncated",
          "openai/responses-truncated" ->
          ExtractionError.Kind.TRUNCATED;
      case "gemini/blocked-safety", "openai/chat-refusal", "openai/responses-refusal" ->
          ExtractionError.Kind.REFUSED;
      case "anthropic/error-400-prompt-too-long", "openai/responses-error-400-context-length" ->
          ExtractionError.Kind.INPUT_TOO_LARGE;
      case "anthropic/error-400-unsupported-parameter", "openai/chat-error-400-unsupported-role" ->
          ExtractionError.Kind.REQUEST_REJECTED;
      case "anthropic/error-404-unknown-model", "openai/chat-error-404-unknown-model" ->
          ExtractionError.Kind.MISCONFIGURED;
      case "gemini/error-400-bad-key" -> ExtractionError.Kind.ACCESS_DENIED;
      case "gemini/error-429-quota" -> ExtractionError.Kind.RATE_LIMITED;
      default -> throw new AssertionError("Nothing is expected of " + name);
    };
  }

  static List<String> recordings() throws IOException {
    try (Stream<Path> files = Files.walk(SharedData.path("data/wire"))) {
      return files
          .map(file -> file.getParent().getFileName() + "/" + file.getFileName())
          .filter(name -> name.endsWith(".json") && !name.endsWith("-stream.json"))
          .map(name -> name.replace(".json", ""))
          .sorted()
          .toList();
    }
  }

  private static Wire wireOf(String url) {
    if (url.contains("/messages")) {
      return Wire.ANTHROPIC;
    }
    if (url.contains(":generateContent")) {
      return Wire.GEMINI;
    }
    return url.contains("/responses") ? Wire.RESPONSES : Wire.CHAT;
  }

  private static <T> Extraction<T> replay(String name, Class<T> type) throws IOException {
    JsonNode recording =
        Json.read(Files.readString(SharedData.path("data/wire/" + name + ".json")));
    JsonNode response = recording.path("response");
    try (var server =
        ModelServer.start(
            ModelServer.status(response.path("status").asInt(), response.path("body").asText()))) {
      Extractor<T> extractor =
          Extractor.of(type)
              .withProvider(wireOf(recording.at("/request/url").asText()).at(server))
              .withTimeout(Duration.ofSeconds(30));
      return (name.matches(".*(tool|function)-.*") ? extractor.withMode(Mode.TOOL_CALL) : extractor)
          .extract("Answer.");
    }
  }

  @ParameterizedTest
  @MethodSource("recordings")
  void givesTheRightValueOrError(String name) throws IOException {
    Object expected = expected(name);
    if (expected == null) {
      assertThat(replay(name, Handbook.class).orElseThrow().instructions()).startsWith("I cannot");
    } else if (expected instanceof ExtractionError.Kind kind) {
      assertThat(errorOf(replay(name, Book.class)).kind()).isEqualTo(kind);
    } else {
      Extraction<?> result = replay(name, expected.getClass());
      assertThat((Object) result.orElseThrow()).isEqualTo(expected);
      assertThat(result.trace().attempts()).hasSize(1);
      assertThat(result.trace().usage().outputTokens()).isPositive();
    }
  }

  @Test
  void googlesWaitIsReadFromTheBody() throws IOException {
    assertThat(errorOf(replay("gemini/error-429-quota", Book.class)).retryAfter())
        .contains(Duration.ofSeconds(48));
  }
}
