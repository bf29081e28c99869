package dev.assay.testing;

import static java.util.Objects.requireNonNull;

import dev.assay.provider.Capabilities;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.StopReason;
import dev.assay.provider.ToolCall;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A provider that plays a script, and remembers what it was asked. Each {@code then…} method adds
 * to the script and returns this same fake. Thread-safe.
 *
 * <pre>{@code
 * FakeProvider fake = FakeProvider.replying("{\"qty\": 0}", "{\"qty\": 6}");
 * Part part = Extractor.of(Part.class).withProvider(fake).extract("six hinges").orElseThrow();
 * assertThat(fake.requests().get(1).messages().get(2).text()).contains("qty: must be greater");
 * }</pre>
 *
 * <p>A request beyond the script throws an {@link AssertionError}, which escapes {@code extract}.
 */
public final class FakeProvider implements Provider {
  private final Deque<Provider> script = new ArrayDeque<>();
  private final List<Request> requests = new ArrayList<>();
  private Capabilities capabilities = Capabilities.of("fake", Mode.STRICT_SCHEMA, Mode.values());

  private FakeProvider() {}

  /** A fake that offers every mode and gives these replies in order; there may be none yet. */
  public static FakeProvider replying(String... replies) {
    FakeProvider fake = new FakeProvider();
    Stream.of(replies).forEach(fake::thenReply);
    return fake;
  }

  /** Adds a complete reply. In {@link Mode#TOOL_CALL} it comes as the arguments of a call. */
  public FakeProvider thenReply(String text) {
    return then(saying(text));
  }

  private static Provider saying(String text) {
    Reply plain = Reply.of(text);
    return request ->
        request.mode() == Mode.TOOL_CALL
            ? Reply.of("")
                .withToolCalls(List.of(ToolCall.of("call" + request.messages().size(), text)))
            : plain;
  }

  /** Adds a complete reply that a stream gets in these chunks, and a blocking call joined. */
  public FakeProvider thenStream(String... chunks) {
    return then(new Chunked(List.of(chunks), saying(String.join("", chunks))));
  }

  /** Adds a stream whose connection breaks after these chunks. It is retried, with no wait. */
  public FakeProvider thenBreakOff(String... chunks) {
    return then(new Chunked(List.of(chunks), failing(ProviderException.Kind.UNAVAILABLE)));
  }

  private record Chunked(List<String> chunks, Provider ending) implements Provider {
    @Override
    public Reply complete(Request request)
        throws IOException, InterruptedException, ProviderException {
      return ending.complete(request);
    }

    @Override
    public Reply stream(Request request, Consumer<String> pieces)
        throws IOException, InterruptedException, ProviderException {
      chunks.forEach(pieces);
      return complete(request);
    }
  }

  /** Adds a reply exactly as given, whatever the mode: one with usage, say, or text for a tool. */
  public FakeProvider thenReply(Reply reply) {
    requireNonNull(reply, "reply");
    return then(request -> reply);
  }

  /** Adds a refusal in these words. */
  public FakeProvider thenRefuse(String words) {
    return thenReply(Reply.of(words).withStopReason(StopReason.REFUSED));
  }

  /** Adds a reply that hit the output cap after this much text. */
  public FakeProvider thenCutOff(String text) {
    return thenReply(Reply.of(text).withStopReason(StopReason.TRUNCATED));
  }

  /** Adds a failure of this kind. One that is retried asks for no wait, so the test stays quick. */
  public FakeProvider thenFail(ProviderException.Kind kind) {
    return then(failing(kind));
  }

  private static Provider failing(ProviderException.Kind kind) {
    ProviderException failure =
        ProviderException.of(kind, "A scripted " + kind).withRetryAfter(Duration.ZERO);
    return request -> {
      throw failure;
    };
  }

  /** Adds a step that answers one request in any way: it may look at it, wait, or throw. */
  public synchronized FakeProvider then(Provider step) {
    script.add(requireNonNull(step, "step"));
    return this;
  }

  /** Makes this fake offer these modes alone, and returns it. */
  public synchronized FakeProvider offering(Mode mode, Mode... more) {
    return offering(capabilities.withModes(mode, more));
  }

  /** Makes this fake pass for a model with this name, dialect and so on, and returns it. */
  public synchronized FakeProvider offering(Capabilities model) {
    capabilities = requireNonNull(model, "model");
    return this;
  }

  /** Every request so far, in order. */
  public synchronized List<Request> requests() {
    return List.copyOf(requests);
  }

  @Override
  public synchronized Capabilities capabilities() {
    return capabilities;
  }

  @Override
  public Reply complete(Request request)
      throws IOException, InterruptedException, ProviderException {
    return next(request).complete(request);
  }

  @Override
  public Reply stream(Request request, Consumer<String> pieces)
      throws IOException, InterruptedException, ProviderException {
    return next(request).stream(request, pieces);
  }

  private synchronized Provider next(Request request) {
    requests.add(request);
    if (script.isEmpty()) {
      String last = request.messages().get(request.messages().size() - 1).text();
      throw new AssertionError(
          "The script has no reply for request " + requests.size() + ", which ends:\n" + last);
    }
    return script.remove();
  }
}
