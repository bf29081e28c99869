package dev.assay.integration.springai;

import static java.util.Objects.requireNonNullElse;

import dev.assay.internal.chatmodel.Backend;
import dev.assay.internal.chatmodel.TokenCounts;
import dev.assay.internal.chatmodel.TurnWriter;
import dev.assay.provider.Mode;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.StopReason;
import dev.assay.provider.ToolCall;
import java.io.EOFException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.metadata.ChatResponseMetadata;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;

/** Puts one reply together from a response, or from the chunks of a stream. */
final class SpringAiReply {
  /** Metadata that shows reasoning in a turn: Anthropic's, Gemini's, OpenAI's and Ollama's. */
  private static final List<String> REASONING_KEYS =
      List.of(
          "signature",
          "data",
          "thoughtSignatures",
          "reasoningContent",
          "openai.tool_calls.additional_properties",
          "thinking");

  private final Backend backend;
  private final Set<String> ownTools;
  private final Mode mode;
  private final Consumer<String> pieces;
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder refusal = new StringBuilder();
  private final List<ToolCall> calls = new ArrayList<>();
  private final List<Object> usage = new ArrayList<>();
  private Optional<String> reasoningKey = Optional.empty();
  private String stopWord = "";
  private boolean hasGeneration;
  private boolean calledOwnTool;

  SpringAiReply(SpringAiOptions options, Request request, Consumer<String> pieces) {
    this.backend = options.backend();
    this.ownTools = options.ownTools();
    this.mode = request.mode();
    if (mode == Mode.TOOL_CALL) {
      ownTools.remove(request.schemaName());
    }
    this.pieces = pieces;
  }

  /** A client may give each block of one answer as a generation of its own. */
  void add(ChatResponse response) {
    response.getResults().stream().filter(SpringAiReply::isOfFirstChoice).forEach(this::add);
    ChatResponseMetadata metadata = response.getMetadata();
    if (requireNonNullElse(metadata.getUsage().getTotalTokens(), 0) > 0) {
      Map<String, Object> beside = new HashMap<>();
      metadata.entrySet().forEach(entry -> beside.put(entry.getKey(), entry.getValue()));
      Stream.of(metadata.getUsage(), metadata.getUsage().getNativeUsage(), beside)
          .filter(Objects::nonNull)
          .forEach(usage::add);
    }
  }

  private static boolean isOfFirstChoice(Generation generation) {
    Map<String, Object> metadata = generation.getOutput().getMetadata();
    Object index = metadata.getOrDefault("index", metadata.get("candidateIndex"));
    return !(index instanceof Number number) || number.intValue() == 0;
  }

  private void add(Generation generation) {
    hasGeneration = true;
    String word = requireNonNullElse(generation.getMetadata().getFinishReason(), "");
    // Gemini's client says STOP for each chunk that has no reason, even after one that has.
    if (!word.isEmpty() && (stopWord.isEmpty() || !word.equals("STOP"))) {
      stopWord = word;
    }
    AssistantMessage message = generation.getOutput();
    Map<String, Object> metadata = message.getMetadata();
    if (reasoningKey.isEmpty()) {
      reasoningKey =
          REASONING_KEYS.stream()
              .filter(key -> !Objects.toString(metadata.get(key), "").isEmpty())
              .findFirst();
    }
    refusal.append(Objects.toString(metadata.get("refusal"), ""));
    boolean isReasoning =
        metadata.containsKey("signature")
            || Objects.equals(metadata.get("thinking"), true)
            || Objects.equals(metadata.get("isThought"), true);
    String written = message.getText();
    if (written != null && !isReasoning) {
      text.append(written);
      if (mode != Mode.TOOL_CALL) {
        pieces.accept(written);
      }
    }
    message.getToolCalls().forEach(this::add);
  }

  private void add(AssistantMessage.ToolCall call) {
    calledOwnTool |= ownTools.contains(call.name());
    String arguments = requireNonNullElse(call.arguments(), "");
    if (calls.isEmpty() && mode == Mode.TOOL_CALL) {
      pieces.accept(arguments);
    }
    calls.add(ToolCall.of(requireNonNullElse(call.id(), ""), arguments));
  }

  Reply ended(boolean streamed) throws EOFException, ProviderException {
    Reply reply =
        Reply.of(refusal.isEmpty() ? text.toString() : refusal.toString())
            .withToolCalls(calls)
            .withUsage(TokenCounts.in(usage, backend));
    if (reasoningKey.isPresent()) {
      reply = reply.withState(TurnWriter.REASONED);
    }
    if (!refusal.isEmpty()) {
      return reply.withStopReason(StopReason.REFUSED);
    }
    if (lostARefusal(streamed)) {
      return reply
          .withStopReason(StopReason.REFUSED)
          .withNote("the response is empty, which is all that Spring AI passes on of a refusal");
    }
    Reply ended = backend.ended(reply, stopWord, reasoningKey, streamed);
    return calledOwnTool ? Backend.afterCallOfOwnTool(ended) : ended;
  }

  /** Claude refuses with no content, and Gemini blocks a prompt with no candidate. */
  private boolean lostARefusal(boolean streamed) {
    return !hasGeneration
        && (backend == Backend.GEMINI
            ? !usage.isEmpty()
            : backend == Backend.ANTHROPIC && !streamed);
  }
}
