package dev.assay.internal.wire.gemini;

import static dev.assay.internal.wire.WireJson.count;
import static dev.assay.internal.wire.WireJson.text;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.ApiCall;
import dev.assay.internal.wire.Assembler;
import dev.assay.internal.wire.LogProbabilities;
import dev.assay.internal.wire.Replies;
import dev.assay.internal.wire.StopWords;
import dev.assay.internal.wire.WireFormat;
import dev.assay.internal.wire.WireJson;
import dev.assay.provider.Attachment;
import dev.assay.provider.Message;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.StopReason;
import dev.assay.provider.ToolCall;
import dev.assay.provider.Usage;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Gemini's {@code generateContent}, which stores nothing and caches prefixes by itself. */
public final class GeminiFormat implements WireFormat {
  /** Where a candidate has its tokens, if the user has asked for them in the extra body. */
  static final String TOKENS = "/logprobsResult/chosenCandidates";

  @Override
  public String keyHeader() {
    return "x-goog-api-key";
  }

  @Override
  public List<String> route(ApiCall call) {
    String method = call.streams() ? ":streamGenerateContent" : ":generateContent";
    return List.of("v1beta", "models", call.model().replaceFirst("^models/", "") + method);
  }

  @Override
  public Map<String, String> query(ApiCall call) {
    return call.streams() ? Map.of("alt", "sse") : Map.of();
  }

  @Override
  public ObjectNode write(ApiCall call) {
    Request request = call.request();
    ObjectNode body = Json.object();
    if (!request.system().isBlank()) {
      body.withArray("/systemInstruction/parts").addObject().put("text", request.system());
    }
    ArrayNode contents = body.putArray("contents");
    request.messages().forEach(message -> addTurn(contents, message, request.schemaName()));
    ObjectNode config =
        body.putObject("generationConfig").put("maxOutputTokens", request.maxOutputTokens());
    switch (request.mode()) {
      case STRICT_SCHEMA ->
          config
              .put("responseMimeType", "application/json")
              .set("responseJsonSchema", call.schema());
      case TOOL_CALL -> putTool(body, call);
      case JSON_MODE -> config.put("responseMimeType", "application/json");
      case PROMPTED -> {}
    }
    call.options().putSampling(config, "topP");
    call.options()
        .effort()
        .ifPresent(effort -> config.putObject("thinkingConfig").put("thinkingLevel", effort));
    return body;
  }

  private static void putTool(ObjectNode body, ApiCall call) {
    body.putArray("tools")
        .addObject()
        .putArray("functionDeclarations")
        .add(call.tool("parametersJsonSchema"));
    if (call.forcesTool()) {
      body.withObject("/toolConfig/functionCallingConfig")
          .put("mode", "ANY")
          .putArray("allowedFunctionNames")
          .add(call.request().schemaName());
    }
  }

  private static void addTurn(ArrayNode contents, Message message, String tool) {
    Optional<Reply> reply = message.reply();
    JsonNode parts =
        reply.isPresent()
            ? Replies.replay(reply.get(), () -> modelParts(reply.get(), tool))
            : userParts(message, contents.path(contents.size() - 1).path("parts"));
    contents.addObject().put("role", reply.isPresent() ? "model" : "user").set("parts", parts);
  }

  /** Calls may have no id, so each is answered under the name that the model used. */
  private static JsonNode userParts(Message message, JsonNode previousParts) {
    ArrayNode parts = Json.array();
    for (JsonNode answered : functionCalls(previousParts)) {
      ObjectNode result = parts.addObject().putObject("functionResponse");
      if (answered.hasNonNull("id")) {
        result.set("id", answered.path("id"));
      }
      result.put("name", text(answered.path("name")));
      result.putObject("response").put("error", message.text());
    }
    if (!parts.isEmpty()) {
      return parts;
    }
    for (Attachment attachment : message.attachments()) {
      parts
          .addObject()
          .putObject("inlineData")
          .put("mimeType", attachment.mediaType())
          .put("data", ApiCall.base64(attachment));
    }
    return parts.add(Json.object().put("text", message.text()));
  }

  private static JsonNode modelParts(Reply reply, String tool) {
    ArrayNode parts = Json.array();
    if (!reply.text().isEmpty()) {
      parts.addObject().put("text", reply.text());
    }
    for (ToolCall call : reply.toolCalls()) {
      parts
          .addObject()
          .put("thoughtSignature", "skip_thought_signature_validator")
          .putObject("functionCall")
          .put("name", tool)
          .set("args", Replies.argumentsObject(call));
    }
    return parts;
  }

  private static List<JsonNode> functionCalls(JsonNode parts) {
    return Json.elements(parts)
        .map(part -> part.path("functionCall"))
        .filter(JsonNode::isObject)
        .toList();
  }

  @Override
  public Assembler assembler() {
    return new GeminiAssembler();
  }

  @Override
  public Optional<Reply> read(JsonNode response, ApiCall call) throws ProviderException {
    Usage usage = usage(response.path("usageMetadata"));
    String blocked = text(response.at("/promptFeedback/blockReason"));
    if (!blocked.isEmpty()) {
      return Optional.of(
          StopWords.ended(
              Reply.of("").withUsage(usage), StopReason.REFUSED, blocked, Optional.empty()));
    }
    JsonNode candidate = response.at("/candidates/0");
    if (!candidate.isObject() && !response.has("usageMetadata")) {
      return Optional.empty();
    }
    JsonNode parts = candidate.at("/content/parts");
    String answer =
        Json.elements(parts)
            .filter(part -> !isThought(part))
            .map(part -> text(part.path("text")))
            .collect(joining());
    Reply reply =
        Reply.of(answer)
            .withToolCalls(functionCalls(parts).stream().map(GeminiFormat::toolCall).toList())
            .withTokenProbabilities(LogProbabilities.read(candidate.at(TOKENS), "logProbability"))
            .withUsage(usage)
            .withState(parts.toString());
    String reason = text(candidate.path("finishReason"));
    Optional<String> reasoning =
        Json.elements(parts).filter(GeminiFormat::isThought).findAny().map(part -> "thought");
    return Optional.of(StopWords.ended(reply, reason, reasoning));
  }

  static boolean isThought(JsonNode part) {
    return part.path("thought").booleanValue();
  }

  /** Google leaves out {@code args} when the object is empty. */
  private static ToolCall toolCall(JsonNode call) {
    return ToolCall.of(
        text(call.path("id")), call.has("args") ? WireJson.arguments(call.path("args")) : "{}");
  }

  /**
   * {@code candidatesTokenCount} leaves out the thoughts, and the prompt's count what tools gave.
   */
  private static Usage usage(JsonNode usage) {
    long thoughts = count(usage.path("thoughtsTokenCount"));
    return Usage.of(
            count(usage.path("promptTokenCount")) + count(usage.path("toolUsePromptTokenCount")),
            count(usage.path("candidatesTokenCount")) + thoughts)
        .withCachedTokens(count(usage.path("cachedContentTokenCount")))
        .withReasoningTokens(thoughts);
  }
}
