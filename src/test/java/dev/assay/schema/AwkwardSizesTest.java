package dev.assay.schema;

import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.json;
import static dev.assay.support.Results.tree;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Issue;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.support.AwkwardSizes;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each of these would run for years, or out of memory or stack, if its walk were not linear. */
class AwkwardSizesTest {
  private static final String TEXT = "A hinge. ".repeat(50);

  private static Provider always(String reply, Capabilities model) {
    return new Provider() {
      @Override
      public Capabilities capabilities() {
        return model;
      }

      @Override
      public Reply complete(Request request) {
        return Reply.of(reply);
      }
    };
  }

  private static Capabilities strictOrPrompted(Dialect dialect) {
    return Capabilities.of("model", Mode.STRICT_SCHEMA, Mode.PROMPTED)
        .withDialect(dialect)
        .withShowsSchema(false);
  }

  @Test
  void aRecursiveSealedTypeIsReadInParts() {
    String reply = AwkwardSizes.steps(100);
    Extractor<AwkwardSizes.Step> extractor =
        Extractor.of(AwkwardSizes.Step.class)
            .withProvider(request -> Reply.of(reply))
            .withGrounding()
            .withPartLength(200);

    assertThat(tree(extractor.toJson(extractor.extract(TEXT).orElseThrow())))
        .isEqualTo(tree(reply));
  }

  @Test
  void evidenceIsFoundAtTheBottomOfARecursiveUnion() {
    Extraction<Object> result =
        Extractor.ofSchema(AwkwardSizes.RECURSIVE_ONE_OF)
            .withProvider(request -> Reply.of(AwkwardSizes.nested(60)))
            .extract(TEXT);

    assertThat(result.trace().evidence()).containsOnlyKeys("next.".repeat(60) + "word");
  }

  @ParameterizedTest
  @EnumSource(Dialect.class)
  void unionsThatEachNameTheNextTwiceStepDown(Dialect dialect) {
    Extractor<Object> extractor =
        Extractor.ofSchema(AwkwardSizes.doublingUnions(40)).withGrounding();
    Capabilities model = strictOrPrompted(dialect);

    Extraction<Object> right =
        extractor
            .withProvider(always(json("{'word':'hinge'}"), model))
            .withPartLength(200)
            .extract(TEXT);
    Extraction<Object> wrong =
        extractor.withProvider(always(json("{'word':7}"), model)).extract(TEXT);

    assertThat(right.orElseThrow()).isEqualTo(Map.of("word", "hinge"));
    assertThat(errorOf(wrong).issues()).extracting(Issue::code).containsExactly("wrong_type");
    assertThat(wrong.trace().stepDowns()).hasSize(dialect == Dialect.STANDARD ? 0 : 1);
  }

  @ParameterizedTest
  @EnumSource(
      value = Dialect.class,
      names = {"STANDARD", "LOCAL"})
  void thousandsOfChainedDefinitionsAreReadInParts(Dialect dialect) {
    Extractor<Object> extractor =
        Extractor.ofSchema(AwkwardSizes.chainedDefinitions(2_000)).withGrounding();

    Extraction<Object> result =
        extractor
            .withProvider(always(json("{'next':{'word':'hinge'}}"), strictOrPrompted(dialect)))
            .withPartLength(200)
            .extract(TEXT);

    assertThat(result.orElseThrow()).isEqualTo(Map.of("next", Map.of("word", "hinge")));
    assertThat(extractor.warnings()).anyMatch(warning -> warning.contains("more than 150 levels"));
  }
}
