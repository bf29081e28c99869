package dev.assay.monitoring;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Verdict;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Mode;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Usage;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.Observation;
import io.micrometer.observation.ObservationHandler;
import io.micrometer.observation.ObservationRegistry;
import io.micrometer.tracing.handler.DefaultTracingObservationHandler;
import io.micrometer.tracing.handler.PropagatingSenderTracingObservationHandler;
import io.micrometer.tracing.otel.bridge.OtelCurrentTraceContext;
import io.micrometer.tracing.otel.bridge.OtelPropagator;
import io.micrometer.tracing.otel.bridge.OtelTracer;
import io.opentelemetry.api.trace.SpanKind;
import io.opentelemetry.api.trace.StatusCode;
import io.opentelemetry.api.trace.Tracer;
import io.opentelemetry.context.Context;
import io.opentelemetry.context.propagation.ContextPropagators;
import io.opentelemetry.sdk.trace.ReadWriteSpan;
import io.opentelemetry.sdk.trace.ReadableSpan;
import io.opentelemetry.sdk.trace.SdkTracerProvider;
import io.opentelemetry.sdk.trace.SpanProcessor;
import io.opentelemetry.sdk.trace.data.SpanData;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MicrometerTest {
  private final List<SpanData> spans = new ArrayList<>();
  private final ObservationRegistry observations = ObservationRegistry.create();
  private final SimpleMeterRegistry meters = new SimpleMeterRegistry();
  private final FakeProvider fake =
      FakeProvider.replying()
          .offering(Capabilities.of("flash", Mode.STRICT_SCHEMA).withVendor("gemini"));
  private final Extractor<Part> parts =
      Extractor.of(Part.class)
          .withProvider(fake)
          .withSchemaVersion("part", "3")
          .withListener(MicrometerListeners.observations(observations))
          .withListener(MicrometerListeners.meters(meters));

  @BeforeEach
  void bridgeToOpenTelemetry() {
    SpanProcessor collector =
        new SpanProcessor() {
          @Override
          public void onStart(Context parent, ReadWriteSpan span) {}

          @Override
          public boolean isStartRequired() {
            return false;
          }

          @Override
          public void onEnd(ReadableSpan span) {
            spans.add(span.toSpanData());
          }

          @Override
          public boolean isEndRequired() {
            return true;
          }
        };
    Tracer otel = SdkTracerProvider.builder().addSpanProcessor(collector).build().get("test");
    OtelTracer tracer = new OtelTracer(otel, new OtelCurrentTraceContext(), event -> {});
    observations
        .observationConfig()
        .observationHandler(
            new ObservationHandler.FirstMatchingCompositeObservationHandler(
                new PropagatingSenderTracingObservationHandler<>(
                    tracer, new OtelPropagator(ContextPropagators.noop(), otel)),
                new DefaultTracingObservationHandler(tracer)));
  }

  private static Map<String, Object> attributes(SpanData span) {
    Map<String, Object> attributes = new HashMap<>();
    span.getAttributes().forEach((key, value) -> attributes.put(key.getKey(), value));
    return attributes;
  }

  @Test
  void spansNestAroundTheWorkAndCarryGenAiAttributes() {
    fake.then(
            request -> {
              Observation.start("http", observations).stop();
              return Reply.of(Part.BAD).withUsage(Usage.of(30, 7));
            })
        .thenReply(Part.GOOD);

    Observation.createNotStarted("request", observations).observe(() -> parts.extract("hinges"));

    assertThat(spans)
        .extracting(SpanData::getName)
        .containsExactly("http", "chat flash", "chat flash", "extract part", "request");
    assertThat(spans.subList(0, 4))
        .extracting(SpanData::getParentSpanId)
        .isEqualTo(Stream.of(1, 3, 3, 4).map(i -> spans.get(i).getSpanId()).toList());
    assertThat(spans.get(1).getKind()).isEqualTo(SpanKind.CLIENT);
    assertThat(attributes(spans.get(1)))
        .contains(
            entry("gen_ai.operation.name", "chat"),
            entry("gen_ai.provider.name", "gcp.gemini"),
            entry("gen_ai.request.model", "flash"),
            entry("gen_ai.usage.input_tokens", "30"),
            entry("gen_ai.usage.output_tokens", "7"),
            entry("gen_ai.response.finish_reasons", "stop"));
    assertThat(attributes(spans.get(3)))
        .contains(
            entry("assay.schema.version", "3"),
            entry("assay.outcome", "REPAIRED"),
            entry("assay.attempts", "2"))
        .doesNotContainKey("error.type");
  }

  @Test
  void failuresAreMarkedAndNoContentLeaves() {
    fake.thenReply("{\"name\":\"secret\",\"secret\":1}")
        .then(
            request -> {
              throw new IllegalStateException("secret");
            });

    parts.extract(Input.of("secret").withId("secret").withContext("secret"));

    assertThat(spans)
        .extracting(span -> attributes(span).get("error.type"))
        .containsExactly(null, "java.lang.IllegalStateException", "PROVIDER_FAILED");
    assertThat(spans.get(2).getStatus().getStatusCode()).isEqualTo(StatusCode.ERROR);
    assertThat(spans).allSatisfy(span -> assertThat(span.toString()).doesNotContain("secret"));
    assertThat(meters.getMetersAsString())
        .contains("PROVIDER_FAILED", "unknown_key")
        .doesNotContain("secret");
  }

  @Test
  void noScopeIsLeftOpenWhenAnErrorEscapesTwoListeners() {
    Extractor<Part> twice = parts.withListener(MicrometerListeners.observations(observations));

    assertThatThrownBy(() -> twice.extract("hinges")).isInstanceOf(AssertionError.class);

    assertThat(spans).hasSize(4);
    assertThat(observations.getCurrentObservation()).isNull();
    assertThat(Context.current()).isEqualTo(Context.root());
  }

  @Test
  void metersCountResultsAttemptsTokensAndIssues() {
    fake.thenFail(ProviderException.Kind.RATE_LIMITED)
        .thenReply(Reply.of(Part.BAD).withUsage(Usage.of(30, 7)))
        .thenReply(Part.GOOD)
        .thenRefuse("no");

    parts.extract("hinges");
    parts
        .withDeadLetters(
            letter -> {
              throw new IOException("full");
            })
        .extract("hinges");

    assertThat(
            meters
                .get("assay.results")
                .tags(
                    "outcome",
                    "REPAIRED",
                    "model",
                    "flash",
                    "schema",
                    "part",
                    "schema.version",
                    "3")
                .timer()
                .count())
        .isEqualTo(1);
    assertThat(
            meters
                .get("assay.results")
                .tags("outcome", "FAILED", "kind", "REFUSED")
                .timer()
                .count())
        .isEqualTo(1);
    assertThat(count("assay.attempts", "stop.reason", "COMPLETE")).isEqualTo(2);
    assertThat(count("assay.tokens", "type", "input")).isEqualTo(30);
    assertThat(count("assay.issues", "field", "qty", "code", "Min")).isEqualTo(1);
    assertThat(count("assay.retries")).isEqualTo(1);
    assertThat(count("assay.dead.letters.lost")).isEqualTo(1);
  }

  private double count(String name, String... tags) {
    return meters.get(name).tags(tags).counter().count();
  }

  @Test
  void endlessPathsDoNotMakeEndlessSeries() {
    Extractor<Part> fussy =
        parts
            .withProvider(StatisticsTest.AS_TOLD)
            .withCheck((part, input) -> Verdict.reject(input.text(), "no"));

    IntStream.range(0, 600).forEach(i -> fussy.extract("good" + i));

    assertThat(meters.get("assay.issues").counters()).hasSize(501);
    assertThat(count("assay.issues", "field", "(other)")).isEqualTo(100);
  }

  @Test
  void withoutMicrometerAllElseWorksAndTheMessageNamesTheDependency() throws Exception {
    List<URL> rest = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      if (!entry.isEmpty() && !Path.of(entry).getFileName().toString().startsWith("micrometer")) {
        rest.add(Path.of(entry).toUri().toURL());
      }
    }

    try (URLClassLoader loader =
        new URLClassLoader(rest.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Runnable user =
          loader
              .loadClass(WithoutMicrometer.class.getName())
              .asSubclass(Runnable.class)
              .getConstructor()
              .newInstance();
      Thread thread = Thread.currentThread();
      ClassLoader own = thread.getContextClassLoader();
      thread.setContextClassLoader(loader);
      try {
        user.run();
      } finally {
        thread.setContextClassLoader(own);
      }
    }
  }

  public static final class WithoutMicrometer implements Runnable {
    @Override
    public void run() {
      Statistics statistics = Statistics.create();
      Extractor.of(Part.class)
          .withProvider(FakeProvider.replying(Part.GOOD))
          .withListener(statistics)
          .extract("hinges");

      assertThat(statistics.total().successRate()).isEqualTo(1);
      assertThatThrownBy(() -> MicrometerListeners.meters())
          .isInstanceOf(IllegalStateException.class)
          .hasMessageContaining("io.micrometer:micrometer-core");
    }
  }
}
