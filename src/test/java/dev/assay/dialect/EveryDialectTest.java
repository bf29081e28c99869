package dev.assay.dialect;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.internal.prompt.dialect.Dialects;
import dev.assay.internal.prompt.dialect.Fit;
import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.internal.support.json.Differences;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import dev.assay.provider.Request;
import dev.assay.support.SharedData;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** For every dialect, what is sent obeys the vendor's rules, and values survive the round trip. */
class EveryDialectTest {
  private static final String RECURSIVE =
      "Tree, Chain, Forest, Formula, List<Tree>, recursive root, required recursion, recursive"
          + " array root, mutual recursion under awkward names";
  private static final String UNTYPED = "untyped value, free-form object, array without items";
  private static final String FREE_KEYS = "free keys beside properties, conditional key";
  private static final String AMBIGUOUS_PAIRS = "map or list, enum of containers";
  private static final String REF = "property named $ref";

  @ParameterizedTest
  @MethodSource("dev.assay.dialect.Corpus#javaTypes")
  void javaType(Corpus.Case type) {
    check(type);
    check(new Corpus.Case(type.extractor().withAbstention(), type.documents()), false);
  }

  @ParameterizedTest
  @MethodSource("dev.assay.dialect.Corpus#awkwardSchemas")
  void awkwardSchema(Corpus.Case schema) {
    check(schema);
  }

  @ParameterizedTest
  @MethodSource("dev.assay.dialect.Corpus#realSchemas")
  @SharedData.Required
  void realSchema(Corpus.Case schema) {
    check(schema);
  }

  /** The round trips alone would pass a dialect that left every schema to a weaker mode. */
  @ParameterizedTest
  @EnumSource
  void onlyWhatTheServerCannotTakeIsRefused(Dialect dialect) throws IOException {
    List<String> strict =
        switch (dialect) {
          case STANDARD -> names();
          case OPENAI -> names(UNTYPED, FREE_KEYS, AMBIGUOUS_PAIRS);
          case AZURE -> names(UNTYPED, FREE_KEYS, AMBIGUOUS_PAIRS, "map of maps of optionals");
          case ANTHROPIC -> names(UNTYPED, FREE_KEYS, AMBIGUOUS_PAIRS, RECURSIVE);
          case GEMINI -> names("recursive array root");
          case LOCAL -> names(FREE_KEYS, REF);
          case PORTABLE -> names(UNTYPED, FREE_KEYS, AMBIGUOUS_PAIRS, REF);
        };
    List<String> tool =
        switch (dialect) {
          case STANDARD, OPENAI, AZURE, ANTHROPIC -> names();
          case GEMINI -> strict;
          case LOCAL, PORTABLE -> names(FREE_KEYS, AMBIGUOUS_PAIRS, RECURSIVE, REF);
        };
    var corpus = Stream.concat(Corpus.javaTypes(), Corpus.awkwardSchemas()).toList();

    assertThat(refused(corpus, dialect, Mode.STRICT_SCHEMA))
        .containsExactlyInAnyOrderElementsOf(strict);
    assertThat(refused(corpus, dialect, Mode.TOOL_CALL)).containsExactlyInAnyOrderElementsOf(tool);
  }

  @ParameterizedTest
  @EnumSource
  @SharedData.Required
  void fewRealSchemasAreRefused(Dialect dialect) throws IOException {
    var corpus = Corpus.realSchemas().toList();

    assertThat(refused(corpus, dialect, Mode.STRICT_SCHEMA)).hasSizeLessThan(corpus.size() / 7);
    assertThat(refused(corpus, dialect, Mode.TOOL_CALL)).hasSizeLessThan(corpus.size() / 25);
  }

  private static List<String> names(String... groups) {
    return Stream.of(groups).flatMap(group -> Stream.of(group.split(", "))).toList();
  }

  private static List<String> refused(List<Named<Corpus.Case>> corpus, Dialect dialect, Mode mode) {
    return corpus.stream()
        .filter(each -> firstRequest(each.getPayload(), model(dialect, mode)).mode() != mode)
        .map(Named::getName)
        .toList();
  }

  private static Capabilities model(Dialect dialect, Mode strongest) {
    return Exchange.everyMode(dialect).withModes(strongest, Mode.JSON_MODE);
  }

  private static Request firstRequest(Corpus.Case target, Capabilities model) {
    FakeProvider provider = FakeProvider.replying("{}").offering(model);
    target.extractor().withProvider(provider).withMaxAttempts(1).extract("text");
    return provider.requests().get(0);
  }

  private static void check(Corpus.Case target) {
    check(target, true);
  }

  private static void check(Corpus.Case target, boolean roundTrip) {
    ObjectNode schema = (ObjectNode) Exchange.tree(target.extractor().jsonSchema());
    List<JsonNode> documents = roundTrip ? target.documents().apply(schema) : List.of();
    assertThat(documents.isEmpty()).isEqualTo(!roundTrip);
    for (Dialect dialect : Dialect.values()) {
      for (Mode strongest : List.of(Mode.STRICT_SCHEMA, Mode.TOOL_CALL)) {
        Capabilities model = model(dialect, strongest);
        Request request = firstRequest(target, model);
        JsonNode sent = Exchange.tree(request.schema());
        if (request.mode() == strongest) {
          assertThat(VendorRules.brokenBy(sent, dialect, strongest))
              .as("%s %s", dialect, strongest)
              .isEmpty();
        }
        WireSchema wire = ((Fit.Fits) Dialects.fit(schema, dialect, request.mode(), false)).wire();
        Schema validator = Guesses.validator(sent);
        for (JsonNode document : documents) {
          JsonNode reply = wire.encode(document);
          String story =
              dialect + " " + request.mode() + ": " + document + " as " + reply + " under " + sent;

          assertThat(validator.validate(reply)).as(story).isEmpty();
          assertThat(wire.admits(reply)).as(story).isTrue();
          assertThat(Differences.between(document, wire.decode(reply))).as(story).isEmpty();
          assertSameValue(target.extractor(), model, reply, document);
        }
      }
    }
  }

  /** The reply gives the value that the document gives when nothing is reshaped. */
  private static void assertSameValue(
      Extractor<?> extractor, Capabilities model, JsonNode reply, JsonNode document) {
    ObjectNode schema = (ObjectNode) Exchange.tree(extractor.jsonSchema());
    WireSchema plain =
        ((Fit.Fits) Dialects.fit(schema, Dialect.STANDARD, Mode.PROMPTED, false)).wire();
    Extraction<?> expected =
        extract(extractor, model.withModes(Mode.PROMPTED), plain.encode(document));
    Extraction<?> actual = extract(extractor, model, reply);

    assertThat(actual.isSuccess()).as(() -> actual.trace().render()).isTrue();
    assertThat(withoutNulls(actual.orElseThrow()))
        .usingRecursiveComparison()
        .isEqualTo(withoutNulls(expected.orElseThrow()));
  }

  private static Extraction<?> extract(Extractor<?> extractor, Capabilities model, JsonNode reply) {
    return extractor
        .withProvider(FakeProvider.replying(reply.toString()).offering(model))
        .withMaxAttempts(1)
        .extract("text");
  }

  /** An absent property that is nullable may come back as null. */
  private static Object withoutNulls(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .filter(entry -> entry.getValue() != null)
          .collect(Collectors.toMap(Map.Entry::getKey, entry -> withoutNulls(entry.getValue())));
    }
    return value instanceof List<?> list
        ? list.stream().map(EveryDialectTest::withoutNulls).toList()
        : value;
  }
}
