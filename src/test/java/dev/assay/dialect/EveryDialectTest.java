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
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** For every dialect, what is sent obeys the vendor's rules, and values survive the round trip. */
class EveryDialectTest {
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

  private static void check(Corpus.Case target) {
    check(target, true);
  }

  private static void check(Corpus.Case target, boolean roundTrip) {
    ObjectNode schema = (ObjectNode) Exchange.tree(target.extractor().jsonSchema());
    List<JsonNode> documents = roundTrip ? target.documents().apply(schema) : List.of();
    assertThat(documents.isEmpty()).isEqualTo(!roundTrip);
    for (Dialect dialect : Dialect.values()) {
      for (Mode strongest : List.of(Mode.STRICT_SCHEMA, Mode.TOOL_CALL)) {
        Capabilities model = Exchange.everyMode(dialect).withModes(strongest, Mode.JSON_MODE);
        FakeProvider provider = FakeProvider.replying("{}").offering(model);
        target.extractor().withProvider(provider).withMaxAttempts(1).extract("text");
        Request request = provider.requests().get(0);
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
