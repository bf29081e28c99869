package dev.assay.types;

import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.once;
import static dev.assay.support.Results.schemaOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.SpecificationVersion;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Issue;
import dev.assay.support.Documents;
import dev.assay.support.Mutation;
import dev.assay.support.Zoo;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds Assay's verdicts against those of an independent validator that knows only the schema. */
class DifferentialTest {
  private static final SchemaRegistry JUDGE =
      SchemaRegistry.withDefaultDialect(
          SpecificationVersion.DRAFT_2020_12,
          registry ->
              registry.schemaRegistryConfig(
                  SchemaRegistryConfig.builder().formatAssertionsEnabled(true).build()));

  /** Where Assay knows more than a schema can say; docs/types.md lists these too. */
  private static final Map<String, String> BEYOND_JSON_SCHEMA =
      Map.of(
          "Times.zone",
          "the zone must exist",
          "Identifiers.locale",
          "the language tag must be well formed");

  /** Bean Validation's {@code @Email} takes an empty string, and the format does not. */
  private static final String EMPTY_EMAIL = "email set to \"\"";

  static Set<String> types() {
    return Zoo.TYPES.keySet();
  }

  @ParameterizedTest
  @MethodSource("types")
  void schemaMeetsTheMetaSchema(String name) {
    Schema meta =
        JUDGE.getSchema(SchemaLocation.of("https://json-schema.org/draft/2020-12/schema"));

    assertThat(meta.validate(schemaOf(Zoo.TYPES.get(name)))).isEmpty();
  }

  @ParameterizedTest
  @MethodSource("types")
  void bothAcceptGoodDocuments(String name) {
    Extractor<?> extractor = Zoo.TYPES.get(name);
    JsonNode schema = schemaOf(extractor);
    Schema judge = JUDGE.getSchema(schema);
    Random random = new Random(name.hashCode());

    for (int i = 0; i < 50; i++) {
      JsonNode document = Documents.valid(schema, random);
      Extraction<?> result = once(extractor, document.toString());

      assertThat(judge.validate(document)).as("%s", document).isEmpty();
      assertThat(result.isSuccess()).as(() -> result.trace().render()).isTrue();
    }
  }

  @ParameterizedTest
  @MethodSource("types")
  void bothAgreeOnEverySingleChangeAndAssayNamesItsPath(String name) {
    Extractor<?> extractor = Zoo.TYPES.get(name).withForgiveness();
    JsonNode schema = schemaOf(extractor);
    Schema judge = JUDGE.getSchema(schema);
    Random random = new Random(name.hashCode());

    for (int i = 0; i < 3; i++) {
      for (Mutation mutation : Mutation.allOf(Documents.valid(schema, random))) {
        Extraction<?> result = once(extractor, mutation.document().toString());
        boolean valid = judge.validate(mutation.document()).isEmpty();
        boolean excused =
            (valid && BEYOND_JSON_SCHEMA.containsKey(name + "." + mutation.path()))
                || mutation.toString().startsWith(EMPTY_EMAIL);

        if (!excused) {
          assertThat(result.isSuccess()).as("%s", mutation).isEqualTo(valid);
        }
        if (!result.isSuccess()) {
          assertThat(errorOf(result).issues())
              .as("%s", mutation)
              .isNotEmpty()
              .allMatch(issue -> concerns(issue, mutation));
        }
      }
    }
  }

  /** The issue is at the change or within it, or is about the size of the map that holds it. */
  private static boolean concerns(Issue issue, Mutation mutation) {
    return issue.path().startsWith(mutation.path())
        || (issue.code().equals("NotEmpty") && mutation.path().startsWith(issue.path()));
  }
}
