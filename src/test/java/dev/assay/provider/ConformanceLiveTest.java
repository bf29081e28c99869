package dev.assay.provider;

import static dev.assay.provider.Outcomes.errorOf;
import static dev.assay.provider.Outcomes.modesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Checks Assay's table and dialect for the environment's model against the server as it is today.
 * It judges the server and not the model: a wrong answer passes, and a rejected request does not.
 */
@EnabledIfSystemProperty(named = "assay.live", matches = "true")
class ConformanceLiveTest {
  private static final String TEXT = "Order INV-2041 of 2027-03-09: 6 of the part named hinge.";

  enum Term {
    PREPAID,
    ON_DELIVERY
  }

  record Nested(
      @JsonPropertyDescription("What is ordered") @Size(min = 1, max = 3) List<Part> parts) {}

  record Optionals(Optional<Term> term, Optional<Part> part, @Nullable Boolean urgent) {}

  record Formats(@Pattern(regexp = "INV-\\d{4}") String number, LocalDate date) {}

  record Bounds(
      @Min(1) @Max(99) int qty, @DecimalMin("0") BigDecimal price, @Size(max = 4000) String part) {}

  record Stock(Map<String, Integer> qtyByPart) {}

  record Assembly(String name, List<Assembly> parts) {}

  private final HttpProvider provider = Providers.fromEnvironment();
  private final Set<Mode> modes = provider.capabilities().modes();

  /** A small local model can loop until the cap, where a hosted one needs room to reason. */
  private int cap() {
    boolean local = provider.capabilities().dialect() == Dialect.LOCAL;
    return Integer.getInteger("assay.cap", local ? 256 : 4_096);
  }

  private <T> Extractor<T> extractor(Class<T> type, Provider model) {
    return Extractor.of(type).withProvider(model).withMaxOutputTokens(cap());
  }

  private static void assertAnswered(Extraction<?> result) {
    if (!result.isSuccess()) {
      assertThat(errorOf(result).kind())
          .as(errorOf(result).message())
          .isIn(ExtractionError.Kind.INVALID_OUTPUT, ExtractionError.Kind.TRUNCATED);
    }
  }

  private void report(String what, Extraction<?> result) {
    System.out.printf(
        "%s, %s: %s after %s%n",
        provider.capabilities().model(),
        what,
        result.isSuccess() ? result.orElseThrow() : errorOf(result).kind(),
        modesOf(result));
  }

  @ParameterizedTest
  @EnumSource
  void takesTheModeAndARepairInIt(Mode mode) throws Exception {
    assumeTrue(modes.contains(mode), "The table does not offer it");
    Message question = Message.user(TEXT);
    Reply reply;
    try {
      reply = provider.complete(Wire.request(mode, question).withMaxOutputTokens(cap()));
    } catch (ProviderException e) {
      if (e.kind() == ProviderException.Kind.MODE_REJECTED && mode != modes.iterator().next()) {
        System.out.printf("%s is rejected, so Assay steps past it: %s%n", mode, e.detail());
        abort(e.detail());
      }
      throw new AssertionError(e.getMessage() + ": " + e.detail(), e);
    }
    assertThat(reply.stopReason()).isIn(StopReason.COMPLETE, StopReason.TRUNCATED);
    assertThat(reply.usage().inputTokens()).isPositive();

    Request repair =
        Wire.request(mode, question, Message.assistant(reply), Message.user("qty: check it again"));
    assertThat(provider.complete(repair.withMaxOutputTokens(cap())).stopReason())
        .isIn(StopReason.COMPLETE, StopReason.TRUNCATED);

    Extraction<Part> result = extractor(Part.class, provider).withMode(mode).extract(TEXT);
    report(mode.name(), result);
    assertAnswered(result);
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        Nested.class,
        Optionals.class,
        Formats.class,
        Bounds.class,
        Stock.class,
        Assembly.class
      })
  void takesTheSchemaThatTheDialectMakes(Class<?> type) {
    List<ProviderException> rejections = new ArrayList<>();

    Extraction<?> result =
        extractor(type, noting(provider, rejections)).withMaxAttempts(1).extract(TEXT);

    report(type.getSimpleName(), result);
    assertThat(rejections).extracting(ProviderException::detail).isEmpty();
    assertAnswered(result);
  }

  @Test
  void enforcesAStrictSchemaAgainstTheInstructions() throws Exception {
    assumeTrue(modes.contains(Mode.STRICT_SCHEMA), "The table does not offer it");
    String schema = Wire.SCHEMA.replace("\"string\"", "\"string\",\"enum\":[\"q7x\"]");
    Request request =
        Request.of(
                Mode.STRICT_SCHEMA,
                "Be brief.",
                List.of(Message.user("Name a part, and how many a door has.")))
            .withSchema("Part", schema)
            .withMaxOutputTokens(cap());

    assertThat(provider.complete(request).text()).containsIgnoringCase("\"q7x\"");
  }

  @Test
  void saysWhenAReplyIsCutOff() throws Exception {
    Request request =
        Request.of(Mode.PROMPTED, "Write at length.", List.of(Message.user("Tell a long story.")));

    assertThat(provider.complete(request.withMaxOutputTokens(16)).stopReason())
        .isEqualTo(StopReason.TRUNCATED);
  }

  @Test
  void aModelWithNoToolsStepsDownFromThem() {
    assumeTrue(provider.capabilities().model().startsWith("smollm2"), "It may have tools");
    Provider fromTools =
        provider.withCapabilities(c -> c.withModes(Mode.TOOL_CALL, Mode.JSON_MODE, Mode.PROMPTED));

    Extraction<Part> result = extractor(Part.class, fromTools).extract(TEXT);

    report("starting at TOOL_CALL", result);
    assertAnswered(result);
    assertThat(modesOf(result)).contains(Mode.JSON_MODE);
  }

  @Test
  void anInputPastTheContextIsNotCut() {
    assumeTrue(provider.capabilities().model().startsWith("smollm2"), "Its context is not known");

    Extraction<Part> result = extractor(Part.class, provider).extract(TEXT.repeat(600));

    assertThat(errorOf(result).kind()).isEqualTo(ExtractionError.Kind.INPUT_TOO_LARGE);
  }

  private static Provider noting(Provider provider, List<ProviderException> rejections) {
    return new Provider() {
      @Override
      public Reply complete(Request request)
          throws IOException, InterruptedException, ProviderException {
        try {
          return provider.complete(request);
        } catch (ProviderException e) {
          if (e.kind() == ProviderException.Kind.MODE_REJECTED) {
            rejections.add(e);
          }
          throw e;
        }
      }

      @Override
      public Capabilities capabilities() {
        return provider.capabilities();
      }
    };
  }
}
