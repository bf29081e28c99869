package dev.assay.dialect;

import static dev.assay.provider.Dialect.ANTHROPIC;
import static dev.assay.provider.Dialect.AZURE;
import static dev.assay.provider.Dialect.GEMINI;
import static dev.assay.provider.Dialect.LOCAL;
import static dev.assay.provider.Dialect.OPENAI;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extractor;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import dev.assay.provider.Request;
import dev.assay.testing.FakeProvider;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** When a schema does not fit a strict mode, the next mode is chosen before any call. */
class FitTest {
  record Topic(String name, List<Topic> children) {}

  private static final String STRING = "{'type':'string'}";

  @Test
  void recursionOnAnthropicUsesATool() {
    var exchange =
        Exchange.of(
            Extractor.of(Topic.class),
            ANTHROPIC,
            "{'name':'a','children':[{'name':'b','children':[]}]}");

    assertThat(exchange.requests()).extracting(Request::mode).containsExactly(Mode.TOOL_CALL);
    assertThat(exchange.value().children()).containsExactly(new Topic("b", List.of()));
    assertThat(exchange.result().trace().render()).contains("the schema is recursive");
  }

  @Test
  void recursionOnGeminiPassesThroughAnOptionalPropertyAndIsStillChecked() {
    var exchange =
        Exchange.of(Extractor.of(Topic.class), GEMINI, "{'name':'a','children':[{'name':'b'}]}");

    assertThat(exchange.mode()).isEqualTo(Mode.STRICT_SCHEMA);
    assertThat(exchange.sent().path("$defs").findValue("required")).hasToString("[\"name\"]");
    assertThat(exchange.firstIssues()).containsExactly("children[0].children missing");
  }

  @Test
  void recursionSkipsALocalToolForAModeThatShowsTheWholeSchema() {
    FakeProvider model =
        FakeProvider.replying(Exchange.json("{'name':'a','children':[]}"))
            .offering(Exchange.everyMode(LOCAL).withModes(Mode.TOOL_CALL, Mode.JSON_MODE));

    var result = Extractor.of(Topic.class).withProvider(model).extract("text");

    assertThat(model.requests()).extracting(Request::mode).containsExactly(Mode.JSON_MODE);
    assertThat(result.trace().render()).contains("the schema is recursive");
  }

  @Test
  void anthropicIsSentRequiredPropertiesFirstAtEveryDepth() {
    String inner =
        "{'type':'object','required':['d','b'],'properties':{'a':%1$s,'b':%1$s,'c':%1$s,'d':%1$s}}"
            .formatted(STRING);
    String schema =
        "{'type':'object','required':['z'],'properties':{'y':%s,'z':%s}}".formatted(STRING, inner);

    JsonNode sent = Exchange.tree(Exchange.ofSchema(schema, ANTHROPIC).requests().get(0).schema());
    JsonNode gemini =
        Exchange.tree(Exchange.ofSchema(schema, Dialect.GEMINI).requests().get(0).schema());

    assertThat(sent.at("/properties").fieldNames()).toIterable().containsExactly("z", "y");
    assertThat(sent.at("/properties/z/properties").fieldNames())
        .toIterable()
        .containsExactly("b", "d", "a", "c");
    assertThat(gemini.at("/properties").fieldNames()).toIterable().containsExactly("y", "z");
  }

  static Stream<Arguments> limits() {
    return Stream.of(
        limit(ANTHROPIC, 15, "nullable", count -> object(count, "{'type':['string','null']}")),
        limit(ANTHROPIC, 23, "optional properties", count -> object(count, STRING)),
        limit(AZURE, 100, "properties", count -> object(count, STRING)),
        limit(AZURE, 5, "levels", FitTest::nested),
        limit(OPENAI, 10, "levels", FitTest::nested),
        limit(OPENAI, 5_000, "properties", count -> object(count, STRING)),
        limit(
            OPENAI,
            1_000,
            "enum values",
            count -> "{'enum':" + IntStream.range(0, count).boxed().toList() + "}"));
  }

  private static Arguments limit(
      Dialect dialect, int most, String unit, IntFunction<String> schema) {
    return arguments(dialect, most, unit, schema);
  }

  @ParameterizedTest(name = "{0} takes {1} {2}")
  @MethodSource("limits")
  void oneOverALimitStepsDown(Dialect dialect, int most, String unit, IntFunction<String> schema) {
    var over = Exchange.ofSchema(schema.apply(most + 1), dialect);

    assertThat(Exchange.ofSchema(schema.apply(most), dialect).mode()).isEqualTo(Mode.STRICT_SCHEMA);
    assertThat(over.requests()).extracting(Request::mode).containsExactly(Mode.TOOL_CALL);
    assertThat(over.reasons())
        .singleElement()
        .asString()
        .contains((most + 1) + " " + unit, "limit is " + most);
  }

  @ParameterizedTest
  @ValueSource(strings = {"{}", "{'type':'object'}"})
  void freeFormValueIsNeverReducedToAnEmptyObject(String property) {
    Extractor<Object> extractor = Extractor.ofSchema(Exchange.json(object(1, property)));
    var hosted = Exchange.of(extractor, OPENAI, "{'p0':{'any':[1]}}");
    var local = Exchange.of(extractor, LOCAL, "{'p0':{'any':[1]}}");

    assertThat(hosted.mode()).isEqualTo(Mode.TOOL_CALL);
    assertThat(hosted.reasons()).singleElement().asString().contains("p0", "any type");
    assertThat(local.mode()).isEqualTo(Mode.STRICT_SCHEMA);
    assertThat(local.sent("p0")).contains("'additionalProperties':true");
    assertThat(List.of(hosted.value(), local.value()))
        .containsOnly(Map.of("p0", Map.of("any", List.of(1))));
  }

  @Test
  void schemaThatDoublesAtEachReferenceIsNotWrittenOut() {
    String definitions =
        IntStream.range(0, 40)
            .mapToObj(i -> "'d" + i + "':" + object(2, "{'$ref':'#/$defs/d" + (i + 1) + "'}"))
            .collect(Collectors.joining(","));
    var exchange =
        Exchange.ofSchema(
            "{'$ref':'#/$defs/d0','$defs':{" + definitions + ",'d40':" + STRING + "}}", OPENAI);

    assertThat(exchange.mode()).isEqualTo(Mode.JSON_MODE);
    assertThat(exchange.reasons()).isNotEmpty().allMatch(reason -> reason.contains("written out"));
    assertThat(exchange.value()).isEqualTo(Map.of());
  }

  private static String object(int properties, String each) {
    return IntStream.range(0, properties)
        .mapToObj(i -> "'p" + i + "':" + each)
        .collect(Collectors.joining(",", "{'type':'object','properties':{", "}}"));
  }

  private static String nested(int levels) {
    return levels == 0 ? STRING : object(1, nested(levels - 1));
  }
}
