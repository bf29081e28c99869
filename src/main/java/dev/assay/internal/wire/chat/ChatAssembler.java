package dev.assay.internal.wire.chat;

import static dev.assay.internal.wire.WireJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.Assembler;
import dev.assay.internal.wire.Replies;
import dev.assay.internal.wire.WireJson;
import dev.assay.provider.ToolCall;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

final class ChatAssembler extends Assembler {
  private record CallSoFar(PartialObject call, PartialObject function) {}

  private final PartialObject message =
      new PartialObject("content", "refusal", "reasoning_content", "reasoning", "thinking");
  private final TreeMap<Integer, CallSoFar> calls = new TreeMap<>();

  /** OpenRouter's signed reasoning, by type and index. */
  private final Map<String, PartialObject> details = new LinkedHashMap<>();

  /** Mistral's reasoning, which is part of the content. */
  private final StringBuilder thinking = new StringBuilder();

  private final ArrayNode tokens = Json.array();
  private final ObjectNode response = Json.object();
  private String finish = "";
  private boolean done;

  @Override
  public boolean add(JsonNode chunk) {
    JsonNode choice = chunk.at("/choices/0");
    if (choice.path("index").asInt() == 0) {
      for (Map.Entry<String, JsonNode> field : choice.path("delta").properties()) {
        switch (field.getKey()) {
          case "content" -> addContent(field.getValue());
          case "tool_calls" -> field.getValue().forEach(this::addCall);
          case "reasoning_details" -> field.getValue().forEach(this::addDetail);
          default -> message.add(field.getKey(), field.getValue());
        }
      }
      choice.at("/logprobs/content").forEach(tokens::add);
      finish = finish.isEmpty() ? text(choice.path("finish_reason")) : finish;
    }
    if (chunk.path("usage").isObject()) {
      response.set("usage", chunk.path("usage"));
    }
    return true; // the usage follows the stop reason
  }

  private void addContent(JsonNode content) {
    WireJson.ofType("thinking", content)
        .forEach(part -> thinking.append(WireJson.joined("text", "text", part.path("thinking"))));
    String answer = ChatFormat.answer(content);
    if (!content.isNull()) {
      message.add("content", response.textNode(answer));
    }
    previewText(answer);
  }

  private void addCall(JsonNode fragment) {
    int index = fragment.path("index").asInt(unstatedIndex(fragment));
    CallSoFar soFar =
        calls.computeIfAbsent(
            index, unused -> new CallSoFar(new PartialObject(), new PartialObject("arguments")));
    soFar.call().addAll(fragment);
    soFar.function().addAll(fragment.path("function"));
    previewArguments(index, WireJson.arguments(fragment.at("/function/arguments")));
  }

  /** Some servers number no call, and then a new id starts the next. */
  private int unstatedIndex(JsonNode fragment) {
    if (calls.isEmpty()) {
      return 0;
    }
    String id = text(fragment.path("id"));
    boolean same = id.isEmpty() || id.equals(text(calls.lastEntry().getValue().call().field("id")));
    return calls.lastKey() + (same ? 0 : 1);
  }

  private void addDetail(JsonNode fragment) {
    details
        .computeIfAbsent(
            text(fragment.path("type")) + fragment.path("index") + text(fragment.path("data")),
            unused -> new PartialObject("text", "summary"))
        .addAll(fragment);
  }

  @Override
  public void done() {
    done = true;
  }

  @Override
  public Optional<JsonNode> response() {
    ObjectNode whole = message.whole();
    for (CallSoFar soFar : calls.values()) {
      ObjectNode call = soFar.call().whole().without("index");
      call.putIfAbsent("type", response.textNode("function"));
      whole.withArrayProperty("tool_calls").add(call.set("function", soFar.function().whole()));
    }
    // A gateway also sends the end mark when the server behind it has broken off.
    if (finish.isEmpty() && !(done && holdsWholeJson(whole))) {
      return Optional.empty();
    }
    details
        .values()
        .forEach(part -> whole.withArrayProperty("reasoning_details").add(part.whole()));
    if (!thinking.isEmpty()) {
      String answer = text(whole.path("content"));
      ArrayNode parts = whole.putArray("content");
      parts
          .addObject()
          .put("type", "thinking")
          .putArray("thinking")
          .add(WireJson.textPart("text", thinking.toString()));
      parts.add(WireJson.textPart("text", answer));
    }
    ObjectNode choice = response.putArray("choices").addObject().put("finish_reason", finish);
    choice.putObject("logprobs").set("content", tokens);
    choice.set("message", whole);
    return Optional.of(response);
  }

  private static boolean holdsWholeJson(JsonNode message) {
    List<ToolCall> made = Replies.toolCalls(message);
    String last =
        made.isEmpty() ? text(message.path("content")) : made.get(made.size() - 1).arguments();
    return WireJson.read(last).isContainerNode();
  }
}
