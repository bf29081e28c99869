package dev.assay.provider;

import java.io.IOException;
import java.util.function.Consumer;

/**
 * Sends one request to a model. Assay does the rest: it retries, repairs, and keeps the deadline,
 * so a provider should do none of these. It is called from many threads at once.
 *
 * <p>A provider must say why a server declined, which {@link ProviderException#ofHttp} works out.
 * With that, Assay retries a 429, and stops a run of many inputs at a 403. This one calls a server
 * that takes and returns plain text:
 *
 * <pre>{@code
 * static Provider plainText(HttpClient http, URI server) {
 *   return request -> {
 *     StringBuilder prompt = new StringBuilder(request.system());
 *     for (Message turn : request.messages()) {
 *       prompt.append("\n\n" + turn.role() + ": " + turn.text());
 *     }
 *     var body = HttpRequest.BodyPublishers.ofString(prompt.toString());
 *     var response = http.send(
 *         HttpRequest.newBuilder(server).POST(body).build(),
 *         HttpResponse.BodyHandlers.ofString());
 *     if (response.statusCode() != 200) {
 *       throw ProviderException.ofHttp(
 *           response.statusCode(), response.headers().map(), response.body());
 *     }
 *     return Reply.of(response.body());
 *   };
 * }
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
