package dev.assay.integration.springai;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.chatmodel.ClientCalls;
import dev.assay.internal.support.OptionalLibrary;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import io.micrometer.context.ContextSnapshotFactory;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.prompt.Prompt;
import reactor.core.publisher.Flux;

/**
 * A provider that calls a Spring AI {@code ChatModel}, of Spring AI 1.1 or 2. Immutable, and safe
 * to share.
 *
 * <pre>{@code
 * Extractor<Invoice> invoices = Extractor.of(Invoice.class).withProvider(SpringAiProvider.of(chatModel));
 * }</pre>
 *
 * <p>Each call has the model's own options, with the schema and a cap on output added. The model's
 * own tools are never run. A failure that the model's client has retried is not sent again.
 *
 * <p>The model is called on another thread, so that the deadline holds. Thread-locals that are
 * registered with Micrometer's context propagation, such as the current observation, go with it.
 */
public final class SpringAiProvider implements Provider {
  private static final OptionalLibrary SPRING_AI =
      new OptionalLibrary("org.springframework.ai:spring-ai-model", "requires spring.ai.model;");

  /** A class from each jar that this package uses. */
  private static final List<String> CLASSES =
      List.of(
          "org.springframework.ai.chat.model.ChatModel",
          "org.springframework.ai.content.Media",
          "org.springframework.util.MimeType",
          "reactor.core.publisher.Flux",
          "io.micrometer.context.ContextSnapshotFactory");

  private final ChatModel model;
  private final UnaryOperator<Capabilities> change;

  private SpringAiProvider(ChatModel model, UnaryOperator<Capabilities> change) {
    this.model = model;
    this.change = change;
    var unused = capabilities(); // so that a mistake shows now
  }

  /**
   * A provider for this model. Its options tell which vendor's model it is and which modes it
   * offers. A model whose options can hold neither a schema nor a tool gets {@code PROMPTED}. No
   * call is made.
   */
  @SuppressWarnings("exports") // Whoever has a ChatModel reads its module.
  public static SpringAiProvider of(ChatModel model) {
    requireNonNull(model, "model");
    CLASSES.forEach(name -> SPRING_AI.require(name, "SpringAiProvider needs"));
    return new SpringAiProvider(model, UnaryOperator.identity());
  }

  /**
   * A copy with other {@link #capabilities()}, to give the model's price, or to correct its modes:
   * {@code withCapabilities(c -> c.withModes(Mode.TOOL_CALL, Mode.PROMPTED))}. The function is
   * applied whenever they are read. It does not change which model is called.
   */
  public SpringAiProvider withCapabilities(UnaryOperator<Capabilities> change) {
    return new SpringAiProvider(model, own -> change.apply(this.change.apply(own)));
  }

  /**
   * What the model can do through its client. If the model's options have a cap on output, that is
   * both the first cap and the ceiling. The options are read each time, so a model that is
   * refreshed gets no stored reply of its old options.
   */
  @Override
  public Capabilities capabilities() {
    return requireNonNull(
        change.apply(new SpringAiOptions(model).capabilities()), "changed capabilities");
  }

  /**
   * Calls the model once. An interrupt, or the end of {@link Request#timeLeft()}, ends the wait.
   */
  @Override
  public Reply complete(Request request)
      throws IOException, InterruptedException, ProviderException {
    Prompt prompt = prompt(request);
    return ClientCalls.complete(model, request, inThisContext(() -> whole(request, prompt)));
  }

  /**
   * Like {@link #complete}, over the model's stream if it has one. Spring AI hands over a tool's
   * arguments in one piece. Pieces come on the calling thread.
   */
  @Override
  public Reply stream(Request request, Consumer<String> pieces)
      throws IOException, InterruptedException, ProviderException {
    requireNonNull(pieces, "pieces");
    Prompt prompt = prompt(request);
    return ClientCalls.stream(
        model, request, out -> inThisContext(() -> streamed(request, prompt, out)), pieces);
  }

  private Prompt prompt(Request request) throws ProviderException {
    SpringAiOptions options = new SpringAiOptions(model);
    return new Prompt(
        new Unprinted(new SpringAiTurns(request.schemaName()).of(request, options.backend())),
        options.forCall(request, capabilities().forcesTool()));
  }

  private Reply whole(Request request, Prompt prompt) throws IOException, ProviderException {
    SpringAiReply reply = new SpringAiReply(new SpringAiOptions(model), request, piece -> {});
    reply.add(requireNonNull(model.call(prompt), "The chat model returned null"));
    return reply.ended(false);
  }

  private Reply streamed(Request request, Prompt prompt, Consumer<String> pieces)
      throws IOException, ProviderException {
    Flux<ChatResponse> chunks;
    try {
      chunks = model.stream(prompt);
    } catch (UnsupportedOperationException noStream) {
      return whole(request, prompt);
    }
    SpringAiReply reply = new SpringAiReply(new SpringAiOptions(model), request, pieces);
    chunks.doOnNext(reply::add).contextCapture().blockLast();
    return reply.ended(true);
  }

  private static Callable<Reply> inThisContext(Callable<Reply> call) {
    return ContextSnapshotFactory.builder().build().captureAll().wrap(call);
  }

  @Override
  public String toString() {
    Capabilities now = capabilities();
    return "SpringAiProvider[" + now.vendor() + ":" + now.model() + "]";
  }

  /** Several clients log the prompt as a warning when a response is empty. */
  @SuppressWarnings("serial")
  private static final class Unprinted extends ArrayList<Message> {
    Unprinted(List<Message> messages) {
      super(messages);
    }

    @Override
    public String toString() {
      return "[" + size() + " messages from Assay]";
    }
  }
}
