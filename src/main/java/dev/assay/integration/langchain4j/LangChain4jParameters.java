package dev.assay.integration.langchain4j;

import static dev.assay.internal.chatmodel.Reflective.call;
import static dev.assay.internal.chatmodel.Reflective.read;
import static dev.assay.internal.chatmodel.Reflective.set;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.chatmodel.Backend;
import dev.assay.internal.chatmodel.RawSchema;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.ApiCall;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Request;
import dev.langchain4j.agent.tool.ToolSpecification;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.request.DefaultChatRequestParameters;
import dev.langchain4j.model.chat.request.ResponseFormat;
import dev.langchain4j.model.chat.request.ResponseFormatType;
import dev.langchain4j.model.chat.request.ToolChoice;
import dev.langchain4j.model.chat.request.json.JsonObjectSchema;
import dev.langchain4j.model.chat.request.json.JsonRawSchema;
import dev.langchain4j.model.chat.request.json.JsonSchema;
import dev.langchain4j.model.chat.request.json.JsonSchemaElement;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Writes the parameters of a call, which LangChain4j lays over the model's own.
 *
 * @param own the model's default parameters
 */
record LangChain4jParameters(ChatRequestParameters own, Backend backend) {
  ChatRequestParameters of(Request request, boolean forcesTool) throws ProviderException {
    DefaultChatRequestParameters.Builder<?> builder =
        isOpenAis()
            ? (DefaultChatRequestParameters.Builder<?>) call(own.getClass(), "builder")
            : ChatRequestParameters.builder();
    boolean asCompletionTokens =
        read(own, Integer.class, "maxCompletionTokens").isPresent()
            || (own.maxOutputTokens() == null && backend.capsCompletionTokens());
    if (!asCompletionTokens || !set(builder, "maxCompletionTokens", request.maxOutputTokens())) {
      builder.maxOutputTokens(request.maxOutputTokens());
    }
    switch (request.mode()) {
      case STRICT_SCHEMA -> askForSchema(builder, request);
      case TOOL_CALL ->
          builder
              .toolSpecifications(tool(request))
              .toolChoice(forcesTool ? ToolChoice.REQUIRED : null);
      case JSON_MODE -> builder.responseFormat(ResponseFormat.JSON);
      case PROMPTED -> {}
    }
    return builder.build();
  }

  private boolean isOpenAis() {
    return own.getClass().getSimpleName().matches("OpenAi(Official)?ChatRequestParameters");
  }

  private void askForSchema(DefaultChatRequestParameters.Builder<?> builder, Request request) {
    if (own.responseFormat() == null && set(builder, "customParameters", strictFormat(request))) {
      return;
    }
    builder.responseFormat(
        ResponseFormat.builder()
            .type(ResponseFormatType.JSON)
            .jsonSchema(
                JsonSchema.builder()
                    .name(request.schemaName())
                    .rootElement(JsonRawSchema.from(request.schema()))
                    .build())
            .build());
  }

  /**
   * OpenAI's client sends {@code "strict": false} unless the whole model was built otherwise, so
   * the format goes among the custom parameters, with those that the model has.
   */
  private Map<Object, Object> strictFormat(Request request) {
    Map<String, Object> schema = new LinkedHashMap<>();
    schema.put("name", request.schemaName());
    schema.put("strict", true);
    schema.put("schema", RawSchema.asMap(request.schema()));
    Map<Object, Object> custom = new LinkedHashMap<>();
    if (read(own, Object.class, "customParameters").orElse(null) instanceof Map<?, ?> theirs) {
      custom.putAll(theirs);
    }
    custom.put("response_format", Map.of("type", "json_schema", "json_schema", schema));
    return custom;
  }

  /** A tool's root must be LangChain4j's own object. All below it goes as it is. */
  private ToolSpecification tool(Request request) throws ProviderException {
    JsonNode schema = RawSchema.asTree(request.schema());
    boolean losesDefinitions = backend == Backend.BEDROCK || backend == Backend.OLLAMA;
    if (!schema.has("properties") || (schema.has("$defs") && losesDefinitions)) {
      throw ProviderException.of(
          ProviderException.Kind.MODE_REJECTED, "LangChain4j cannot send this schema as a tool");
    }
    JsonNode open = schema.path("additionalProperties");
    return ToolSpecification.builder()
        .name(request.schemaName())
        .description(ApiCall.TOOL_DESCRIPTION)
        .parameters(
            JsonObjectSchema.builder()
                .description(schema.path("description").textValue())
                .addProperties(raw(schema.path("properties")))
                .required(Json.elements(schema.path("required")).map(JsonNode::asText).toList())
                .additionalProperties(open.isBoolean() ? open.booleanValue() : null)
                .definitions(raw(schema.path("$defs")))
                .build())
        .build();
  }

  private static Map<String, JsonSchemaElement> raw(JsonNode schemas) {
    Map<String, JsonSchemaElement> raw = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> each : schemas.properties()) {
      raw.put(each.getKey(), JsonRawSchema.from(each.getValue().toString()));
    }
    return raw;
  }
}
