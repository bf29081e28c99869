package dev.assay.provider;

import java.io.IOException;
import java.util.function.Consumer;

/**
 * Sends one request to a model. Assay does the rest: it retries, repairs, and keeps the deadline,
 * so a provider should do none of these. It is called from many threads at once.
 *
 * <pre>{@code
 * Provider mine = request -> Reply.of(client.ask(request.system(), request.messages()));
 * }</pre>
 */
@FunctionalInterface
public interface Provider {
  /**
   * Makes one call, within {@link Request#timeLeft()}. When that time is up, the calling thread is
   * interrupted. An unchecked exception ends the extraction as {@code PROVIDER_FAILED}.
   *
   * @throws IOException if the server could not be reached or heard; the call is retried
   * @throws InterruptedException if the thread was interrupted; the extraction ends
   * @throws ProviderException if the server declined; its kind decides what happens next
   */
  Reply complete(Request request) throws IOException, InterruptedException, ProviderException;

  /**
   * Like {@link #complete}, and also hands over the answer in pieces as the model writes it: the
   * first tool call's arguments in {@link Mode#TOOL_CALL}, and otherwise the text, without any
   * reasoning that the server sets apart. The pieces are only a preview; the reply is what gets
   * judged, so it must be whole. By default there are no pieces.
   *
   * @param pieces to be called in order, from any thread, before this method returns
   * @throws IOException also if the stream ends before the server says that it has finished
   */
  default Reply stream(Request request, Consumer<String> pieces)
      throws IOException, InterruptedException, ProviderException {
    return complete(request);
  }

  /**
   * What the model can do. It is asked once for each extraction, so it should be cheap. The default
   * is a model named {@code custom} that offers {@link Mode#PROMPTED} alone.
   */
  default Capabilities capabilities() {
    return Capabilities.of("custom", Mode.PROMPTED);
  }
}
