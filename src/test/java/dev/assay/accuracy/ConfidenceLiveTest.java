package dev.assay.accuracy;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.ExtractionEvent;
import dev.assay.ExtractionListener;
import dev.assay.Extractor;
import dev.assay.evaluation.Miss;
import dev.assay.evaluation.RowResult;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.support.SharedData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Measures how well confidence tells right values from wrong ones. Both figures come from one set
 * of stored replies: for the second, their token probabilities are withheld.
 */
@SharedData.Required
@EnabledIfSystemProperty(named = "assay.live", matches = "true")
class ConfidenceLiveTest {
  private record Scored(double confidence, boolean isRight, boolean isEmpty) {}

  private record WithoutProbabilities(Provider real) implements Provider {
    @Override
    public Capabilities capabilities() {
      return real.capabilities();
    }

    @Override
    public Reply complete(Request request)
        throws IOException, InterruptedException, ProviderException {
      return real.complete(request).withTokenProbabilities(List.of());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"grounded", "examples"})
  void ranksRightValuesAboveWrongOnes(String name, @TempDir Path folder) throws Exception {
    assumeTrue(AccuracyLiveTest.isChosen("assay.entrants", name));
    try (Truth truth = new Truth(folder)) {
      for (boolean probabilities : List.of(true, false)) {
        String title = name + (probabilities ? ", with" : ", without") + " probabilities";
        Provider provider =
            probabilities ? truth.provider() : new WithoutProbabilities(truth.provider());
        List<Double> areas = new ArrayList<>();
        for (String set : AccuracyLiveTest.chosenSets()) {
          List<Scored> all = score(truth, set, provider, name.equals("examples"));
          List<Scored> values = all.stream().filter(each -> !each.isEmpty()).toList();
          areas.add(auroc(values));
          System.out.printf(
              Locale.ROOT,
              "%s, %s: AUROC %.3f over %d values, %d of them wrong; %.3f with the empty fields%n",
              set,
              title,
              auroc(values),
              values.size(),
              values.stream().filter(each -> !each.isRight()).count(),
              auroc(all));
        }
        double mean = areas.stream().mapToDouble(area -> area).average().orElseThrow();
        System.out.printf(Locale.ROOT, "%s, all sets: AUROC %.3f%n", title, mean);
        assertThat(mean).as("better than chance").isGreaterThan(0.5);
      }
    }
  }

  private static List<Scored> score(
      Truth truth, String set, Provider provider, boolean withExamples) throws Exception {
    List<Scored> scored = new ArrayList<>();
    for (var task : AccuracyLiveTest.byTask(set, Truth.rows(set)).entrySet()) {
      Map<String, Map<String, Double>> scoresByText = new ConcurrentHashMap<>();
      Extractor<?> extractor =
          truth
              .extractor(task.getKey())
              .withProvider(provider)
              .withGrounding()
              .withConfidence()
              .withListener(
                  new ExtractionListener() {
                    @Override
                    public void onResult(ExtractionEvent.Finished event) {
                      scoresByText.put(event.trace().input().text(), event.trace().confidence());
                    }
                  });
      if (withExamples) {
        extractor =
            extractor.withExamples(
                truth.load(AccuracyLiveTest.byTask(set, truth.examples(set)).get(task.getKey())));
      }
      for (RowResult row : truth.evaluation(task.getValue()).run(extractor).rows()) {
        Set<String> missed = row.misses().stream().map(Miss::path).collect(toSet());
        JsonNode answer = Json.read(row.answer().orElse("{}"));
        scoresByText
            .get(row.text())
            .forEach(
                (path, score) ->
                    scored.add(
                        new Scored(
                            score, !missed.contains(path), Json.isNothing(answer.path(path)))));
      }
    }
    return scored;
  }

  /** The chance that a right value scores above a wrong one, with a tie as a half. */
  private static double auroc(List<Scored> values) {
    return values.stream()
        .filter(Scored::isRight)
        .flatMapToDouble(
            right ->
                values.stream()
                    .filter(other -> !other.isRight())
                    .mapToDouble(
                        wrong -> (1 + Math.signum(right.confidence() - wrong.confidence())) / 2))
        .average()
        .orElse(Double.NaN);
  }
}
