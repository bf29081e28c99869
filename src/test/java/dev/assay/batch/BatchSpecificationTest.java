package dev.assay.batch;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.support.OpenApi;
import dev.assay.support.SharedData;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchSpecificationTest extends JobFixture {
  private Map<String, List<JsonNode>> sentTo(Api api) throws IOException {
    start(api, asked -> Orders.part(asked.turn()));
    Map<String, List<JsonNode>> sent = new ConcurrentHashMap<>();
    vendor.inspector =
        (what, json) ->
            sent.computeIfAbsent(what, unused -> new CopyOnWriteArrayList<>()).add(json);
    parts().withConfidence().batch("orders", Orders.upTo(6), NEVER_LIVE).await(LONG);
    return sent;
  }

  @ParameterizedTest
  @CsvSource({"RESPONSES, CreateResponse", "CHAT, CreateChatCompletionRequest"})
  @SharedData.Required
  void whatOpenAiIsSentMeetsItsOpenApiFile(Api api, String bodySchema) throws IOException {
    Map<String, List<JsonNode>> sent = sentTo(api);

    assertThat(sent.get("upload"))
        .hasSize(2)
        .allSatisfy(OpenApi.schema("openai", "CreateFileRequest")::check);
    assertThat(sent.get("create"))
        .hasSize(2)
        .allSatisfy(OpenApi.schema("openai", "CreateBatchRequest")::check);
    assertThat(sent.get("entry"))
        .hasSize(10)
        .allSatisfy(
            line ->
                assertThat(line.fieldNames())
                    .toIterable()
                    .containsExactly("custom_id", "method", "url", "body"))
        .map(line -> line.get("body"))
        .allSatisfy(OpenApi.schema("openai", bodySchema)::check);
  }

  @Test
  void anthropicIsSentNoStreamAndAskedToKeepThePromptForAnHour() throws IOException {
    assertThat(sentTo(Api.ANTHROPIC).get("entry"))
        .hasSize(10)
        .allSatisfy(
            entry -> {
              assertThat(entry.fieldNames()).toIterable().containsExactly("custom_id", "params");
              assertThat(entry.get("params").fieldNames())
                  .toIterable()
                  .containsExactlyInAnyOrder(
                      "model", "max_tokens", "system", "messages", "output_config");
              assertThat(entry.at("/params/system/0/cache_control/ttl").asText()).isEqualTo("1h");
            });
  }
}
