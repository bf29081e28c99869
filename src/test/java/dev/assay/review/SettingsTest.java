package dev.assay.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.DateOrder;
import dev.assay.Examples;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Verdict;
import dev.assay.provider.HttpProvider;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.Providers;
import dev.assay.provider.Reply;
import dev.assay.support.Part;
import dev.assay.testing.Recording;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SettingsTest {
  private static final Provider HINGES = request -> Reply.of(Part.GOOD);
  private static final Extractor<Part> PARTS = Extractor.of(Part.class).withProvider(HINGES);

  /** Never called. */
  private static final HttpProvider LOCAL = Providers.ollama("m").withBaseUrl("http://127.0.0.1:1");

  /** These decide whether there is a result, or who hears of it, but not which values it has. */
  private static final Set<String> FREE =
      Set.of(
          "withMaxParts",
          "withMaxConcurrentParts",
          "withMaxTransportRetries",
          "withTimeout",
          "withTokenBudget",
          "withCostBudget",
          "withMaxInputLength",
          "withMaxNesting",
          "withMaxNumberLength",
          "withSchemaVersion",
          "withListener",
          "withDeadLetters",
          "withReplyStore",
          "withReview");

  @TempDir Path folder;

  @Test
  void everySettingIsDescribedOrKnownToChangeNoValue() throws IOException {
    Map<String, Extractor<Part>> changed = new HashMap<>();
    changed.put("withProvider", PARTS.withProvider(LOCAL));
    changed.put("withFallbacks", PARTS.withFallbacks(HINGES));
    changed.put("withFallbackOn", PARTS.withFallbackOn(ExtractionError.Kind.REFUSED));
    changed.put("withMode", PARTS.withMode(Mode.PROMPTED));
    changed.put("withInstructions", PARTS.withInstructions("Be brief."));
    changed.put("withExample", PARTS.withExample("6 hinges", Part.HINGE));
    Path rows = Files.createFile(folder.resolve("examples.jsonl"));
    changed.put("withDateOrder", PARTS.withDateOrder(DateOrder.DAY_FIRST));
    changed.put("withExamples", PARTS.withExamples(Examples.load(rows)));
    changed.put("withCheck", PARTS.withCheck((part, input) -> Verdict.pass()));
    changed.put("withChoices", PARTS.withChoices("name", List.of("hinge")));
    changed.put("withAbstention", PARTS.withAbstention());
    changed.put("withGrounding", PARTS.withGrounding());
    changed.put("withoutGrounding", PARTS.withoutGrounding("name"));
    changed.put("withConfidence", PARTS.withConfidence());
    changed.put("withPartLength", PARTS.withPartLength(200));
    changed.put("withPassageBudget", PARTS.withPassageBudget(500));
    changed.put("withBoundsAsDescriptions", PARTS.withBoundsAsDescriptions());
    changed.put("withForgiveness", PARTS.withForgiveness());
    changed.put("withMaxAttempts", PARTS.withMaxAttempts(1));
    changed.put("withMaxOutputTokens", PARTS.withMaxOutputTokens(100));
    changed.put("withMaxIssuesFedBack", PARTS.withMaxIssuesFedBack(1));

    assertThat(changed.values())
        .extracting(Extractor::settings)
        .doesNotHaveDuplicates()
        .doesNotContain(PARTS.settings());
    assertThat(
            Stream.of(Extractor.class.getMethods())
                .map(Method::getName)
                .filter(name -> name.startsWith("with") && !FREE.contains(name)))
        .isSubsetOf(changed.keySet());
  }

  @Test
  void aModelThatIsSentThePlainSchemaIsAnotherOne() {
    HttpProvider plain = LOCAL.withCapabilities(model -> model.withConstrainsDecoding(false));

    assertThat(PARTS.withProvider(plain).settings())
        .isNotEqualTo(PARTS.withProvider(LOCAL).settings());
  }

  @Test
  void aProvidersOptionsCountAndOutlastARecording() throws IOException {
    HttpProvider tuned =
        LOCAL
            .withReasoningEffort("high")
            .withTemperature(0.5)
            .withExtraBody("{\"user\":\"secret\"}");
    Path file = folder.resolve("recording.json");
    Recording.record(tuned, file);

    Map<String, String> settings = PARTS.withProvider(tuned).settings();

    assertThat(settings.get("model"))
        .startsWith("m with effort high, temperature 0.5, extra body ")
        .doesNotContain("secret");
    assertThat(PARTS.withProvider(Recording.replay(file)).settings()).isEqualTo(settings);
  }
}
