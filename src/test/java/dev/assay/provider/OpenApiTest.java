package dev.assay.provider;

import static dev.assay.provider.Wire.GOOD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.assay.internal.support.json.Json;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Received;
import dev.assay.support.SharedData;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.LoaderOptions;

/** Checks requests against the vendors' own OpenAPI files. */
@SharedData.Required
class OpenApiTest {
  private static JsonNode components(String file) throws IOException {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    return new ObjectMapper(YAMLFactory.builder().loaderOptions(options).build())
        .readTree(SharedData.path("providers/specs/" + file).toFile())
        .path("components");
  }

  /** A misspelt field would pass as an additional property, so the declared ones are gathered. */
  private static Set<String> declaredFields(JsonNode schema, JsonNode root) {
    JsonNode resolved =
        schema.has("$ref") ? root.at(schema.get("$ref").asText().substring(1)) : schema;
    Set<String> fields = new HashSet<>();
    resolved.path("properties").fieldNames().forEachRemaining(fields::add);
    resolved.path("allOf").forEach(part -> fields.addAll(declaredFields(part, root)));
    return fields;
  }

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
    ObjectNode root = Json.object().put("$ref", "#/components/schemas/" + name);
    root.set("components", components(file + "-openapi.yaml"));
    // Every message with a list of parts matches two of these choices, so none could pass as it is.
    if (root.at("/components/schemas/InputItem") instanceof ObjectNode item) {
      item.set("anyOf", item.remove("oneOf"));
    }
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(root);
    Set<String> known = declaredFields(root, root);
    known.addAll(unlisted);

    List<Received> requests = requests(wire, vendor);

    assertThat(requests).hasSize(16);
    for (Received request : requests) {
      assertThat(schema.validate(request.json())).as(request.body()).isEmpty();
      assertThat(request.json().properties()).map(Map.Entry::getKey).isSubsetOf(known);
    }
    assertThat(schema.validate(Wire.json("{'model':7,'messages':7,'input':7}"))).isNotEmpty();
  }
}
