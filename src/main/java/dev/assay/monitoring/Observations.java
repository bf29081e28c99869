package dev.assay.monitoring;

import dev.assay.Extraction;
import dev.assay.ExtractionEvent;
import dev.assay.ExtractionListener;
import dev.assay.Trace;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.observation.transport.Kind;
import io.micrometer.observation.transport.SenderContext;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Observes extractions and their calls, in the names of OpenTelemetry's GenAI conventions. */
final class Observations implements ExtractionListener {
  /** The vendors that the conventions know by another name. */
  private static final Map<String, String> PROVIDER_NAMES =
      Map.of(
          "openai-chat",
          "openai",
          "azure",
          "azure.ai.openai",
          "gemini",
          "gcp.gemini",
          "vertex",
          "gcp.vertex_ai",
          "mistral",
          "mistral_ai");

  // Shared by all instances, so that scopes close in reverse order even when two of them listen.
  private static final Scopes EXTRACTIONS = new Scopes();
  private static final Scopes CALLS = new Scopes();

  private final ObservationRegistry registry;

  Observations(ObservationRegistry registry) {
    this.registry = registry;
  }

  @Override
  public void onStart(ExtractionEvent.Started event) {
    Trace trace = event.trace();
    EXTRACTIONS.open(
        event,
        Observation.createNotStarted("assay.extraction", registry)
            .contextualName("extract " + trace.schemaName())
            .lowCardinalityKeyValue("assay.schema.name", trace.schemaName())
            .lowCardinalityKeyValue("assay.schema.version", trace.schemaVersion().orElse("none"))
            .highCardinalityKeyValue("assay.schema.fingerprint", trace.schemaFingerprint())
            .highCardinalityKeyValue("assay.prompt.fingerprint", trace.promptFingerprint()));
  }

  @Override
  public void onCallStart(ExtractionEvent.CallStarted event) {
    String model = event.trace().model();
    CALLS.open(
        event,
        Observation.createNotStarted("assay.call", Observations::clientContext, registry)
            .contextualName("chat " + model)
            .lowCardinalityKeyValue("gen_ai.operation.name", "chat")
            .lowCardinalityKeyValue(
                "gen_ai.provider.name", PROVIDER_NAMES.getOrDefault(event.vendor(), event.vendor()))
            .lowCardinalityKeyValue("gen_ai.request.model", model)
            .lowCardinalityKeyValue("gen_ai.output.type", "json")
            .lowCardinalityKeyValue("assay.mode", event.request().mode().name())
            .highCardinalityKeyValue(
                "gen_ai.request.max_tokens", String.valueOf(event.request().maxOutputTokens())));
  }

  /**
   * Makes the span a client's. It sets no header: passing the trace on is the HTTP client's job.
   */
  private static SenderContext<Object> clientContext() {
    SenderContext<Object> context = new SenderContext<>((carrier, key, value) -> {}, Kind.CLIENT);
    context.setCarrier(new Object());
    return context;
  }

  @Override
  public void onCallEnd(ExtractionEvent.CallEnded event) {
    CALLS.close(
        event,
        call -> {
          event.reply().ifPresent(reply -> describe(call, reply));
          event.failure().ifPresent(failure -> fail(call, typeOf(failure)));
        });
  }

  private static void describe(Observation call, Reply reply) {
    call.highCardinalityKeyValue("gen_ai.response.finish_reasons", finishReason(reply))
        .highCardinalityKeyValue(
            "gen_ai.usage.input_tokens", String.valueOf(reply.usage().inputTokens()))
        .highCardinalityKeyValue(
            "gen_ai.usage.output_tokens", String.valueOf(reply.usage().outputTokens()));
  }

  private static String finishReason(Reply reply) {
    return switch (reply.stopReason()) {
      case COMPLETE -> reply.toolCalls().isEmpty() ? "stop" : "tool_call";
      case TRUNCATED -> "length";
      case REFUSED -> "content_filter";
      case MALFORMED, UNKNOWN -> "error";
    };
  }

  @Override
  public void onResult(ExtractionEvent.Finished event) {
    EXTRACTIONS.close(
        event,
        extraction -> {
          conclude(extraction, event.trace(), ResultKind.of(event.result()));
          if (event.result() instanceof Extraction.Failure<?> failure) {
            fail(extraction, failure.error().kind().name());
          }
        });
  }

  @Override
  public void onAbort(ExtractionEvent.Aborted event) {
    EXTRACTIONS.close(
        event,
        extraction -> {
          conclude(extraction, event.trace(), ResultKind.FAILED);
          fail(extraction, typeOf(event.cause()));
        });
  }

  /** Tokens are left to the calls, or a sum over spans would count them twice. */
  private static void conclude(Observation extraction, Trace trace, ResultKind outcome) {
    extraction
        .lowCardinalityKeyValue("gen_ai.request.model", trace.model())
        .lowCardinalityKeyValue("assay.outcome", outcome.name())
        .highCardinalityKeyValue("assay.attempts", String.valueOf(trace.attempts().size()));
  }

  private static String typeOf(Throwable failure) {
    return failure instanceof ProviderException declined
        ? declined.kind().name()
        : failure.getClass().getName();
  }

  private static void fail(Observation observation, String type) {
    observation.highCardinalityKeyValue("error.type", type).error(new Failed(type));
  }

  /** Stands in for the real exception, whose message a tracer would export. */
  private static final class Failed extends Exception {
    private static final long serialVersionUID = 1L;

    Failed(String type) {
      super(type, null, false, false);
    }
  }

  /** The observations under way. A scope must be closed on the thread that opened it. */
  private static final class Scopes {
    private record Open(Observation observation, Observation.Scope scope, @Nullable Open outer) {}

    private final Map<Long, Open> innermost = new ConcurrentHashMap<>();

    void open(ExtractionEvent event, Observation observation) {
      long id = event.extractionId();
      innermost.put(id, new Open(observation, observation.start().openScope(), innermost.get(id)));
    }

    void close(ExtractionEvent event, Consumer<Observation> describe) {
      Open open = innermost.remove(event.extractionId());
      if (open == null) {
        return; // A handler threw at the start, which has been logged.
      }
      if (open.outer() != null) {
        innermost.put(event.extractionId(), open.outer());
      }
      Observation.Scope scope = open.scope();
      try (scope) {
        describe.accept(open.observation());
      } finally {
        open.observation().stop();
      }
    }
  }
}
