package dev.assay.provider;

import static dev.assay.provider.Wire.GOOD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Received;
import dev.assay.support.OpenApi;
import dev.assay.support.SharedData;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Checks requests against the vendors' own OpenAPI files. */
@SharedData.Required
class OpenApiTest {
  /** For each mode: a first request, one with every option and attachment, and two repairs. */
  private static List<Received> requests(Wire wire, HttpProvider vendor) throws Exception {
    List<Attachment> attachments =
        vendor.capabilities().mediaTypes().stream()
            .map(type -> Attachment.of(type, new byte[3]))
            .toList();
    List<Received> requests = new ArrayList<>();
    for (Mode mode : Mode.values()) {
      try (var server = ModelServer.start(wire.says(GOOD), wire.callsTwice(GOOD))) {
        HttpProvider provider = vendor.withBaseUrl(server.url());
        Reply text = provider.complete(Wire.request(mode));
        Reply calls =
            provider
                .withTemperature(0.5)
                .withTopP(0.5)
                .withReasoningEffort("low")
                .complete(
                    Wire.request(mode, Message.user("see this", attachments))
                        .withWantsTokenProbabilities(true));
        for (Reply reply : List.of(text, calls)) {
          provider.complete(
              Wire.request(
                  mode, Message.user("x"), Message.assistant(reply), Message.user("Fix.")));
        }
        requests.addAll(server.requests());
      }
    }
    return requests;
  }

  static Stream<Arguments> apis() {
    return Stream.of(
        arguments(
            Wire.RESPONSES, Providers.openAi("gpt-6-luna"), "openai", "CreateResponse", Set.of()),
        arguments(
            Wire.CHAT,
            Providers.openAiChat("gpt-6-luna"),
            "openai",
            "CreateChatCompletionRequest",
            Set.of()),
        arguments(Wire.RESPONSES, Providers.openAi("m"), "openai", "CreateResponse", Set.of()),
        arguments(
            Wire.CHAT,
            Providers.openAiChat("gpt-4.1"),
            "openai",
            "CreateChatCompletionRequest",
            Set.of()),
        arguments(
            Wire.RESPONSES, Providers.openAi("gpt-4.1"), "openai", "CreateResponse", Set.of()),
        arguments(
            Wire.CHAT,
            Providers.openAiChat("m"),
            "openai",
            "CreateChatCompletionRequest",
            Set.of()),
        arguments(
            Wire.CHAT,
            Providers.openAiCompatible("http://unused.invalid", "m"),
            "openai",
            "CreateChatCompletionRequest",
            Set.of()),
        // Ollama's server reads these two fields, though its specification leaves them out.
        arguments(
            Wire.OLLAMA,
            Providers.ollama("llava"),
            "ollama",
            "ChatRequest",
            Set.of("truncate", "shift")));
  }

  @ParameterizedTest
  @MethodSource("apis")
  void requestsAreValid(
      Wire wire, HttpProvider vendor, String file, String name, Set<String> unlisted)
      throws Exception {
    OpenApi api = OpenApi.schema(file, name);
    api.fields().addAll(unlisted);
    List<Received> requests = requests(wire, vendor);

    assertThat(requests).hasSize(16);
    requests.forEach(request -> api.check(request.json()));
    assertThat(api.schema().validate(Wire.json("{'model':7,'messages':7,'input':7}"))).isNotEmpty();
  }
}
