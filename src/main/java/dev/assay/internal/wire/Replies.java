package dev.assay.internal.wire;

import static dev.assay.internal.wire.WireJson.count;
import static dev.assay.internal.wire.WireJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Reply;
import dev.assay.provider.ToolCall;
import dev.assay.provider.Usage;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the readers of all wire formats share. */
public final class Replies {
  /** OpenAI's name, then those of DeepSeek, Mistral, and gateways to Claude such as LiteLLM. */
  private static final List<String> CACHED =
      List.of(
          "cached_tokens",
          "prompt_cache_hit_tokens",
          "num_cached_tokens",
          "cache_read_input_tokens");

  private static final List<String> CACHE_WRITE =
      List.of("cache_write_tokens", "cache_creation_input_tokens");

  private Replies() {}

  /** The calls among these nodes, each with its id and its arguments at these pointers. */
  public static List<ToolCall> toolCalls(Stream<JsonNode> calls, String id, String arguments) {
    return calls
        .map(call -> ToolCall.of(text(call.at(id)), WireJson.arguments(call.at(arguments))))
        .toList();
  }

  /** The calls in a message of Chat Completions, or of Ollama's. */
  public static List<ToolCall> toolCalls(JsonNode message) {
    return toolCalls(Json.elements(message.path("tool_calls")), "/id", "/function/arguments");
  }

  /** The first of these fields that holds text. */
  public static Optional<String> firstWithText(JsonNode message, String... fields) {
    return Stream.of(fields).filter(f -> !text(message.path(f)).isBlank()).findFirst();
  }

  /** Usage as OpenAI counts it, where the two APIs differ only in their words for in and out. */
  public static Usage openAiUsage(JsonNode usage, String in, String out) {
    long read = count(usage.path(in + "_tokens"));
    long written = count(usage.path(out + "_tokens"));
    // Some compatible servers count reasoning in the total alone.
    long total = count(usage.path("total_tokens"));
    JsonNode details = usage.path(in + "_tokens_details");
    return Usage.of(read, Math.max(written, total - read))
        .withCachedTokens(countAmong(usage, details, CACHED))
        .withCacheWriteTokens(countAmong(usage, details, CACHE_WRITE))
        .withReasoningTokens(count(usage.path(out + "_tokens_details").path("reasoning_tokens")));
  }

  /** A server may give one count under several names, beside the totals or in their details. */
  private static long countAmong(JsonNode usage, JsonNode details, List<String> names) {
    long most = 0;
    for (String name : names) {
      most = Math.max(most, Math.max(count(usage.path(name)), count(details.path(name))));
    }
    return most;
  }

  /** A call's arguments for an API that takes nothing but an object in their place. */
  public static JsonNode argumentsObject(ToolCall call) {
    return WireJson.read(call.arguments()).isObject()
        ? WireJson.verbatim(call.arguments())
        : Json.object();
  }

  /** Servers parse the arguments of the calls in a history, and refuse any but an object's. */
  public static void emptyUnreadableArguments(JsonNode call) {
    if (call instanceof ObjectNode object
        && !WireJson.read(WireJson.arguments(call.path("arguments"))).isObject()) {
      object.put("arguments", "{}");
    }
  }

  /** The turn as the server sent it, or, for a reply that was made by hand, as it would have. */
  public static JsonNode replay(Reply reply, Supplier<JsonNode> rebuilt) {
    return reply.state().map(WireJson::read).filter(JsonNode::isContainerNode).orElseGet(rebuilt);
  }
}
