package dev.assay.integration.langchain4j;

import dev.assay.provider.Mode;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.response.ChatResponse;
import dev.langchain4j.model.chat.response.CompleteToolCall;
import dev.langchain4j.model.chat.response.PartialResponse;
import dev.langchain4j.model.chat.response.PartialResponseContext;
import dev.langchain4j.model.chat.response.PartialThinking;
import dev.langchain4j.model.chat.response.PartialThinkingContext;
import dev.langchain4j.model.chat.response.PartialToolCall;
import dev.langchain4j.model.chat.response.PartialToolCallContext;
import dev.langchain4j.model.chat.response.StreamingChatResponseHandler;
import dev.langchain4j.model.chat.response.StreamingHandle;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;

/** Reads one stream to its end, handing over the pieces of the answer. */
final class LangChain4jStream implements StreamingChatResponseHandler {
  private final Mode mode;
  private final Consumer<String> pieces;
  private final CompletableFuture<ChatResponse> response = new CompletableFuture<>();

  /** It comes with the first piece, which may be after the wait has ended. */
  private final CompletableFuture<StreamingHandle> handle = new CompletableFuture<>();

  private volatile boolean gaveArguments;

  LangChain4jStream(Mode mode, Consumer<String> pieces) {
    this.mode = mode;
    this.pieces = pieces;
  }

  /** An interrupt closes the stream, if the client can. */
  ChatResponse read(StreamingChatModel model, ChatRequest request)
      throws ExecutionException, InterruptedException {
    model.chat(request, this);
    try {
      return response.get();
    } catch (InterruptedException e) {
      var unused = handle.thenAccept(StreamingHandle::cancel);
      throw e;
    }
  }

  @Override
  public void onPartialResponse(PartialResponse partial, PartialResponseContext context) {
    handle.complete(context.streamingHandle());
    onPartialResponse(partial.text());
  }

  @Override
  public void onPartialResponse(String text) {
    if (mode != Mode.TOOL_CALL) {
      pieces.accept(text);
    }
  }

  @Override
  public void onPartialThinking(PartialThinking partial, PartialThinkingContext context) {
    handle.complete(context.streamingHandle());
  }

  @Override
  public void onPartialToolCall(PartialToolCall partial, PartialToolCallContext context) {
    handle.complete(context.streamingHandle());
    onPartialToolCall(partial);
  }

  @Override
  public void onPartialToolCall(PartialToolCall partial) {
    if (mode == Mode.TOOL_CALL && partial.index() == 0) {
      gaveArguments = true;
      pieces.accept(partial.partialArguments());
    }
  }

  @Override
  public void onCompleteToolCall(CompleteToolCall call) {
    if (mode == Mode.TOOL_CALL && !gaveArguments) {
      gaveArguments = true;
      pieces.accept(call.toolExecutionRequest().arguments());
    }
  }

  @Override
  public void onCompleteResponse(ChatResponse whole) {
    response.complete(whole);
  }

  @Override
  public void onError(Throwable error) {
    response.completeExceptionally(error);
  }
}
