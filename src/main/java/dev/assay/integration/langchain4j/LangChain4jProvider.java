package dev.assay.integration.langchain4j;

import static dev.assay.integration.langchain4j.LangChain4jModels.backendOf;
import static java.util.Objects.requireNonNull;

import dev.assay.internal.chatmodel.Backend;
import dev.assay.internal.chatmodel.ClientCalls;
import dev.assay.internal.support.OptionalLibrary;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequest;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import java.io.IOException;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A provider that calls a LangChain4j {@code ChatModel}. Immutable, and safe to share.
 *
 * <pre>{@code
 * Extractor<Invoice> invoices = Extractor.of(Invoice.class).withProvider(LangChain4jProvider.of(chatModel));
 * }</pre>
 *
 * <p>Each call has the model's own parameters, with the schema and a cap on output added. A failure
 * that the model's client has retried is not sent again.
 *
 * <p>The model is called on another thread, so that the deadline holds. Its listeners do not see
 * the caller's thread-locals.
 */
@SuppressWarnings("exports") // Whoever has a ChatModel reads its module.
public final class LangChain4jProvider implements Provider {
  private static final OptionalLibrary LANGCHAIN4J =
      new OptionalLibrary("dev.langchain4j:langchain4j-core", "requires langchain4j.core;");

  private final ChatModel model;
  private final @Nullable StreamingChatModel streaming;
  private final UnaryOperator<Capabilities> change;

  private LangChain4jProvider(
      ChatModel model, @Nullable StreamingChatModel streaming, UnaryOperator<Capabilities> change) {
    this.model = model;
    this.streaming = streaming;
    this.change = change;
    var unused = capabilities(); // so that a mistake shows now
  }

  /**
   * A provider for this model. Its provider and default parameters tell which modes it offers. A
   * model of the application's own gets {@code STRICT_SCHEMA} if it lists {@code
   * RESPONSE_FORMAT_JSON_SCHEMA} among its capabilities, and otherwise {@code PROMPTED}. No call is
   * made.
   */
  public static LangChain4jProvider of(ChatModel model) {
    requireNonNull(model, "model");
    LANGCHAIN4J.require("dev.langchain4j.model.chat.ChatModel", "LangChain4jProvider needs");
    return new LangChain4jProvider(model, null, UnaryOperator.identity());
  }

  /**
   * A copy that streams through this model. Without one, a stream shows nothing until the reply is
   * whole. Build it with the same settings as the chat model: if they differ, so do {@link
   * Capabilities#optionsLabel()}, and no stored reply is shared with the provider that this copies.
   *
   * @throws IllegalArgumentException if it has another provider or model name than the chat model
   */
  public LangChain4jProvider withStreaming(StreamingChatModel streamingModel) {
    requireNonNull(streamingModel, "streamingModel");
    String streamed =
        streamingModel.provider() + " " + streamingModel.defaultRequestParameters().modelName();
    String whole = model.provider() + " " + model.defaultRequestParameters().modelName();
    if (!streamed.equals(whole)) {
      throw new IllegalArgumentException(
          "The streaming model is " + streamed + ", but the chat model is " + whole);
    }
    return new LangChain4jProvider(model, streamingModel, change);
  }

  /**
   * A copy with other {@link #capabilities()}, to give the model's price, or to correct its modes:
   * {@code withCapabilities(c -> c.withModes(Mode.TOOL_CALL, Mode.PROMPTED))}. The function is
   * applied whenever they are read. It does not change which model is called.
   */
  public LangChain4jProvider withCapabilities(UnaryOperator<Capabilities> change) {
    return new LangChain4jProvider(model, streaming, own -> change.apply(this.change.apply(own)));
  }

  /**
   * What the model can do through its client. If the model's parameters have a cap on output, that
   * is both the first cap and the ceiling. The parameters are read each time, so a model that is
   * refreshed gets no stored reply of its old ones.
   */
  @Override
  public Capabilities capabilities() {
    return requireNonNull(
        change.apply(LangChain4jModels.capabilitiesOf(model, streaming)), "changed capabilities");
  }

  /**
   * Calls the model once. An interrupt, or the end of {@link Request#timeLeft()}, ends the wait.
   */
  @Override
  public Reply complete(Request request)
      throws IOException, InterruptedException, ProviderException {
    ChatRequestParameters own = model.defaultRequestParameters();
    ChatRequest chat = chatRequest(request, own);
    LangChain4jReply reply = new LangChain4jReply(request, own, backendOf(model));
    return ClientCalls.complete(model, request, () -> reply.of(() -> model.chat(chat), false));
  }

  /**
   * Like {@link #complete}, over the model given to {@link #withStreaming}, if any. Pieces come on
   * the calling thread.
   */
  @Override
  public Reply stream(Request request, Consumer<String> pieces)
      throws IOException, InterruptedException, ProviderException {
    requireNonNull(pieces, "pieces");
    StreamingChatModel source = streaming;
    if (source == null) {
      return complete(request);
    }
    ChatRequestParameters own = source.defaultRequestParameters();
    ChatRequest chat = chatRequest(request, own);
    LangChain4jReply reply = new LangChain4jReply(request, own, backendOf(model));
    return ClientCalls.stream(
        source,
        request,
        out -> {
          LangChain4jStream stream = new LangChain4jStream(request.mode(), out);
          return () -> reply.of(() -> stream.read(source, chat), true);
        },
        pieces);
  }

  private ChatRequest chatRequest(Request request, ChatRequestParameters own)
      throws ProviderException {
    Backend backend = backendOf(model);
    return ChatRequest.builder()
        .messages(new LangChain4jTurns(request.schemaName()).of(request, backend))
        .parameters(
            new LangChain4jParameters(own, backend).of(request, capabilities().forcesTool()))
        .build();
  }

  @Override
  public String toString() {
    Capabilities now = capabilities();
    return "LangChain4jProvider[" + now.vendor() + ":" + now.model() + "]";
  }
}
