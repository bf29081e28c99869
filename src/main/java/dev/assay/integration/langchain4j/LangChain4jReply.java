package dev.assay.integration.langchain4j;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.chatmodel.Backend;
import dev.assay.internal.chatmodel.Reflective;
import dev.assay.internal.chatmodel.TokenCounts;
import dev.assay.internal.chatmodel.TurnWriter;
import dev.assay.internal.wire.StopWords;
import dev.assay.internal.wire.WireJson;
import dev.assay.provider.Mode;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.ToolCall;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.output.FinishReason;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;

/** Reads a LangChain4j response as the reply to a request. */
final class LangChain4jReply {
  /** Bedrock's client throws this for a stop reason that it lacks, such as a full context. */
  private static final String UNKNOWN_STOP = "Unknown stop reason: ";

  private final Request request;
  private final Backend backend;

  /** The model's default tools go with each request that has no tool of its own. */
  private final boolean offersOwnTools;

  LangChain4jReply(Request request, ChatRequestParameters own, Backend backend) {
    this.request = request;
    this.backend = backend;
    this.offersOwnTools =
        request.mode() != Mode.TOOL_CALL
            && !requireNonNullElse(own.toolSpecifications(), List.of()).isEmpty();
  }

  Reply of(Callable<ChatResponse> call, boolean streamed) throws Exception {
    ChatResponse response;
    try {
      response = requireNonNull(call.call(), "The chat model returned null");
    } catch (IllegalArgumentException e) {
      String message = requireNonNullElse(e.getMessage(), "");
      if (!message.startsWith(UNKNOWN_STOP)) {
        throw e;
      }
      return StopWords.ended(
          Reply.of(""), message.substring(UNKNOWN_STOP.length()), Optional.empty());
    }
    AiMessage message = response.aiMessage();
    Reply reply =
        Reply.of(requireNonNullElse(message.text(), ""))
            .withToolCalls(
                message.toolExecutionRequests().stream().map(LangChain4jReply::call).toList())
            .withUsage(
                TokenCounts.in(Stream.<Object>ofNullable(response.tokenUsage()).toList(), backend));
    if (message.thinking() != null || !message.attributes().isEmpty()) {
      reply = reply.withState(TurnWriter.REASONED);
    }
    Optional<String> reasoning = Optional.ofNullable(message.thinking()).map(any -> "thinking");
    Reply ended = backend.ended(reply, stopWord(response, reply), reasoning, streamed);
    return offersOwnTools && message.hasToolExecutionRequests()
        ? Backend.afterCallOfOwnTool(ended)
        : ended;
  }

  private static ToolCall call(ToolExecutionRequest request) {
    return ToolCall.of(
        requireNonNullElse(request.id(), ""), requireNonNullElse(request.arguments(), ""));
  }

  /** The server's own word where the client kept it, since LangChain4j's five reasons lose some. */
  private String stopWord(ChatResponse response, Reply reply) {
    FinishReason reason = response.finishReason();
    if (reason == null || reason == FinishReason.OTHER) {
      return rawBodies(response)
          .map(WireJson::read)
          .flatMap(LangChain4jReply::stopWordsIn)
          .reduce((earlier, later) -> later)
          .orElse(reason == null ? "" : "other");
    }
    if (reason != FinishReason.TOOL_EXECUTION) {
      return reason.name();
    }
    // Gemini's and Ollama's clients give this reason for any reply with a call, even one cut off.
    boolean hidesTheReason = backend == Backend.GEMINI || backend == Backend.OLLAMA;
    return hidesTheReason && reply.usage().outputTokens() >= request.maxOutputTokens()
        ? "length"
        : "tool_calls";
  }

  private static Stream<String> rawBodies(ChatResponse response) {
    List<?> events =
        Reflective.read(response.metadata(), List.class, "rawServerSentEvents").orElse(List.of());
    return Stream.concat(
        Reflective.read(response.metadata(), String.class, "rawHttpResponse.body").stream(),
        events.stream().flatMap(event -> Reflective.read(event, String.class, "data").stream()));
  }

  private static Stream<String> stopWordsIn(JsonNode body) {
    return Stream.of(
            "/choices/0/finish_reason",
            "/stop_reason",
            "/delta/stop_reason",
            "/candidates/0/finishReason")
        .map(pointer -> WireJson.text(body.at(pointer)))
        .filter(word -> !word.isEmpty());
  }
}
