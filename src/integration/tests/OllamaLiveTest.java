package dev.assay.integration;

import static dev.assay.support.Results.errorOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.ExtractionError.Kind;
import dev.assay.Extractor;
import dev.assay.StreamEvent;
import dev.assay.provider.Mode;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** A real model, on the private Ollama that {@code examples/with-model} starts. */
@EnabledIf("hasClient")
@EnabledIfEnvironmentVariable(named = "ASSAY_MODEL", matches = "ollama:.+")
@EnabledIfEnvironmentVariable(named = "ASSAY_BASE_URL", matches = "http://127\\.0\\.0\\.1:\\d+")
@Execution(ExecutionMode.SAME_THREAD)
class OllamaLiveTest {
  private static final String TEXT = "Maria is 34 years old.";
  private static final Person MARIA = new Person("Maria", 34);

  record Person(String name, int age) {}

  static boolean hasClient() {
    return Clients.underTest().apis().contains(Api.OLLAMA);
  }

  private static Extractor<Person> people(String model) {
    Setup setup = Setup.of(Api.OLLAMA, System.getenv("ASSAY_BASE_URL"));
    return Extractor.of(Person.class)
        .withProvider(setup.withModel(model).withTemperature(0).withCap(100).provider());
  }

  private static String model() {
    return System.getenv("ASSAY_MODEL").substring("ollama:".length());
  }

  @Test
  void aRecordIsExtractedInTheStrictMode() {
    Extraction<Person> result = people(model()).extract(TEXT);

    assertThat(result.orElseThrow()).isEqualTo(MARIA);
    assertThat(result.trace().attempts())
        .extracting(Attempt::mode)
        .containsOnly(Mode.STRICT_SCHEMA);
    assertThat(result.trace().usage().outputTokens()).isPositive();
  }

  @Test
  void aStreamShowsTheRecordAsItGrows() {
    try (var stream = people(model()).stream(TEXT)) {
      List<StreamEvent> events = new ArrayList<>();
      stream.forEach(events::add);

      assertThat(events).hasAtLeastOneElementOfType(StreamEvent.Snapshot.class);
      assertThat(stream.result().orElseThrow()).isEqualTo(MARIA);
    }
  }

  @Test
  void aSmallCapCutsTheReplyOff() {
    assertThat(errorOf(people(model()).withMaxOutputTokens(3).extract(TEXT)).kind())
        .isEqualTo(Kind.TRUNCATED);
  }

  @Test
  void anUnknownModelIsMisconfigured() {
    assertThat(errorOf(people("no-such-model").extract(TEXT)).kind()).isEqualTo(Kind.MISCONFIGURED);
  }
}
