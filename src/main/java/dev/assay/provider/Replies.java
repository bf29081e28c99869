package dev.assay.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** What the readers of all wire formats share. */
final class Replies {
  private Replies() {}

  /**
   * Sets why a reply ended, with a note if that was abnormal or left no answer.
   *
   * @param serversReason the server's own name for the reason
   * @param reasoningField the field that holds reasoning, if any does
   */
  static Reply ended(
      Reply reply, StopReason reason, String serversReason, Optional<String> reasoningField) {
    List<String> notes = new ArrayList<>();
    if (reason != StopReason.COMPLETE) {
      notes.add(
          serversReason.isEmpty()
              ? "the server gave no stop reason"
              : "the server's stop reason is " + Json.quote(serversReason));
    }
    if (reply.text().isBlank() && reply.toolCalls().isEmpty()) {
      reasoningField.ifPresent(
          field -> notes.add("only the reasoning field " + Json.quote(field) + " held anything"));
    }
    Reply ended = reply.withStopReason(reason);
    return notes.isEmpty() ? ended : ended.withNote(String.join("; ", notes));
  }

  /** The first of these fields that holds text. */
  static Optional<String> firstWithText(JsonNode message, String... fields) {
    return Stream.of(fields).filter(f -> !Envelope.text(message.path(f)).isBlank()).findFirst();
  }

  /** Usage as OpenAI counts it, where the two APIs differ only in their words for in and out. */
  static Usage openAiUsage(JsonNode usage, String in, String out) {
    long read = Envelope.count(usage.path(in + "_tokens"));
    long written = Envelope.count(usage.path(out + "_tokens"));
    // Some compatible servers count reasoning in the total alone.
    long total = Envelope.count(usage.path("total_tokens"));
    return Usage.of(read, Math.max(written, total - read))
        .withCachedTokens(
            Math.max(
                Envelope.count(usage.path(in + "_tokens_details").path("cached_tokens")),
                Envelope.count(usage.path("prompt_cache_hit_tokens")))) // DeepSeek
        .withReasoningTokens(
            Envelope.count(usage.path(out + "_tokens_details").path("reasoning_tokens")));
  }

  /** A call's arguments for an API that takes nothing but an object in their place. */
  static JsonNode argumentsObject(ToolCall call) {
    return Envelope.read(call.arguments()).isObject()
        ? Envelope.verbatim(call.arguments())
        : Json.object();
  }

  /** The turn as the server sent it, or, for a reply that was made by hand, as it would have. */
  static JsonNode replay(Reply reply, Supplier<JsonNode> rebuilt) {
    return reply.state().map(Envelope::read).filter(JsonNode::isContainerNode).orElseGet(rebuilt);
  }
}
