package dev.assay.dialect;

import static dev.assay.provider.Dialect.ANTHROPIC;
import static dev.assay.provider.Dialect.GEMINI;
import static dev.assay.provider.Dialect.LOCAL;
import static dev.assay.provider.Dialect.OPENAI;
import static dev.assay.provider.Dialect.PORTABLE;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Extractor;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a dialect does to a type's schema, and how the reply comes back. */
class ReshapingTest {
  record Part(@NotBlank String name, @Min(1) int qty) {}

  record Stock(Map<String, Integer> bins) {}

  record Place(String name, Optional<Place> within) {}

  record Move(
      @JsonPropertyDescription("Where it starts") Place from,
      @JsonPropertyDescription("Where it ends") Place to) {}

  enum Term {
    @JsonProperty("net-30")
    NET30,
    PREPAID
  }

  record Memo(String subject, Optional<Term> term) {}

  record Rating(@Min(1) @Max(5) int stars) {}

  record Note(@Size(max = 4000) String body, @Size(min = 1) List<String> tags) {}

  record Triage(Optional<String> why, String label, int confidence) {}

  record Reference(@Pattern(regexp = "INV-\\d{4}") String number) {}

  sealed interface Store permits Shelf, Crate {}

  record Shelf(List<Part> content) implements Store {}

  record Crate(Map<String, Part> content) implements Store {}

  private static final String GOOD = "{'name':'hinge','qty':6}";

  @ParameterizedTest
  @EnumSource(names = {"OPENAI", "AZURE", "ANTHROPIC", "PORTABLE"})
  void mapTravelsAsPairs(Dialect dialect) {
    var exchange =
        Exchange.of(
            Extractor.of(Stock.class),
            dialect,
            "{'bins':[{'key':'A','value':3},{'key':'B','value':8}]}");

    assertThat(exchange.mode()).isEqualTo(Mode.STRICT_SCHEMA);
    assertThat(exchange.sent().at("/properties/bins/items/required"))
        .hasToString("[\"key\",\"value\"]");
    assertThat(exchange.value().bins()).containsExactly(Map.entry("A", 3), Map.entry("B", 8));
  }

  @Test
  void faultsInPairsHaveThePathsOfTheMap() {
    var exchange =
        Exchange.of(
            Extractor.of(Stock.class),
            OPENAI,
            "{'bins':[{'key':'A','value':3},{'key':'B','value':'x'},{'key':'A','value':3}]}");

    assertThat(exchange.firstIssues()).containsExactly("bins.A repeated", "bins.B wrong_type");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{'key':'A'}",
        "{'key':1,'value':3}",
        "{'key':'A','value':3,'x':1}",
        "3",
        "['A',3]"
      })
  void brokenPairIsNeverDropped(String pair) {
    var exchange = Exchange.of(Extractor.of(Stock.class), OPENAI, "{'bins':[" + pair + "]}");

    assertThat(exchange.firstIssues()).containsExactly("bins wrong_type");
  }

  @Test
  void tagDecidesWhetherAnEmptyArrayIsAMap() {
    Extractor<Store> stores = Extractor.of(Store.class);
    JsonNode crate =
        Exchange.of(stores, OPENAI, "{}").sent().at("/properties/value/anyOf/1/properties");
    Map.Entry<String, JsonNode> tag = crate.properties().iterator().next();
    String reply =
        "{'value':{'%s':%s,'content':[]}}".formatted(tag.getKey(), tag.getValue().at("/enum/0"));

    assertThat(Exchange.of(stores, OPENAI, reply).value()).isEqualTo(new Crate(Map.of()));
  }

  @ParameterizedTest
  @EnumSource
  void listRootIsWrappedAndUnwrapped(Dialect dialect) {
    Extractor<List<Part>> parts = Extractor.listOf(Part.class);
    var wrapped = Exchange.of(parts, dialect, "{'value':[" + GOOD + "]}");

    assertThat(wrapped.sent().at("/properties/value/type").asText()).isEqualTo("array");
    assertThat(wrapped.value()).containsExactly(new Part("hinge", 6));
    assertThat(Exchange.of(parts, dialect, "[" + GOOD + "]").value())
        .containsExactly(new Part("hinge", 6));
    assertThat(Exchange.of(parts, dialect, "[]").value()).isEmpty();
    assertThat(Exchange.of(parts, dialect, "{'value':[{'name':'pin'}]}").firstIssues())
        .containsExactly("[0].qty missing");
    assertThat(Exchange.of(parts, dialect, "{'value':[],'more':[1]}").firstIssues())
        .containsExactly(" unknown_key");
  }

  @Test
  void descriptionsSurviveBesideReferences() {
    var exchange = Exchange.of(Extractor.of(Move.class), OPENAI, "{}");

    assertThat(exchange.sent().findParents("$ref"))
        .isNotEmpty()
        .allMatch(reference -> reference.size() == 1);
    assertThat(exchange.sent("from")).contains("Where it starts").doesNotContain("Where it ends");
    assertThat(exchange.sent("to")).contains("Where it ends");
  }

  @Test
  void optionalIsRequiredAndNullable() {
    var exchange = Exchange.of(Extractor.of(Memo.class), OPENAI, "{'subject':'a','term':null}");

    assertThat(exchange.sent().path("required")).hasToString("[\"subject\",\"term\"]");
    assertThat(exchange.sent("term"))
        .isEqualTo("{'type':['string','null'],'enum':['net-30','PREPAID',null]}");
    assertThat(exchange.value()).isEqualTo(new Memo("a", Optional.empty()));
  }

  @Test
  void nullIsUndoneOnlyWhereItStoodForAbsence() {
    String schema =
        "{'type':'object','required':['c'],'properties':{'a':{'type':'string'},'b':{'type':['string','null']},'c':{'type':'string'}}}";
    Extractor<Object> extractor = Extractor.ofSchema(Exchange.json(schema));

    assertThat(Exchange.of(extractor, OPENAI, "{'a':null,'b':null,'c':'x'}").value())
        .hasToString("{b=null, c=x}");
    assertThat(Exchange.of(extractor, OPENAI, "{'a':null,'b':null,'c':null}").firstIssues())
        .containsExactly("c wrong_type");
  }

  @Test
  void boundsThatCannotBeSentAreDescribedAndStillChecked() {
    var exchange = Exchange.of(Extractor.of(Rating.class), ANTHROPIC, "{'stars':9}", "{'stars':5}");

    assertThat(exchange.sent("stars"))
        .isEqualTo("{'type':'integer','description':'At least 1. At most 5'}");
    assertThat(exchange.firstIssues()).singleElement().asString().startsWith("stars ");
    assertThat(exchange.value()).isEqualTo(new Rating(5));
  }

  @ParameterizedTest
  @EnumSource
  void boundsCanBeKeptToDescriptions(Dialect dialect) {
    for (Mode mode : List.of(Mode.STRICT_SCHEMA, Mode.TOOL_CALL)) {
      var exchange =
          Exchange.of(
              Extractor.of(Rating.class).withBoundsAsDescriptions().withMode(mode),
              dialect,
              "{'stars':9}");

      assertThat(exchange.sent("stars"))
          .isEqualTo("{'type':'integer','description':'At least 1. At most 5'}");
      assertThat(exchange.result().isSuccess()).isFalse();
    }
  }

  @Test
  void generousLengthIsCheckedLocallyOnly() {
    var exchange =
        Exchange.of(
            Extractor.of(Note.class), LOCAL, "{'body':'" + "x".repeat(4001) + "','tags':['a']}");

    assertThat(exchange.sent("body"))
        .isEqualTo("{'type':'string','description':'At most 4000 characters'}");
    assertThat(exchange.sent("tags"))
        .isEqualTo("{'type':'array','items':{'type':'string'},'minItems':1}");
    assertThat(exchange.firstIssues()).singleElement().asString().startsWith("body ");
  }

  @ParameterizedTest
  @EnumSource
  void notBlankIsPutInWords(Dialect dialect) {
    assertThat(Exchange.of(Extractor.of(Part.class), dialect, GOOD).sent("name"))
        .contains("'description':'Not blank'")
        .doesNotContain("pattern");
  }

  @Test
  void declaredOrderHoldsWhereRequiredPropertiesComeFirst() {
    Extractor<Triage> triage = Extractor.of(Triage.class);
    String order = "[\"why\",\"label\",\"confidence\"]";

    assertThat(Exchange.of(triage, LOCAL, "{}").sent().path("required")).hasToString(order);
    assertThat(Exchange.of(triage, ANTHROPIC, "{}").sent().path("required")).hasToString(order);
    assertThat(Exchange.of(triage, GEMINI, "{}").sent().path("propertyOrdering"))
        .hasToString(order);
  }

  @ParameterizedTest
  @CsvSource({"pattern, ^[A-Z]+$, false", "format, uuid, false", "pattern, ^\\d+$, true"})
  void aGrammarGetsALengthOnlyWithoutAPatternOrFormat(String keyword, String value, boolean sent) {
    ObjectNode code = Schemas.ofType("string").put("maxLength", 40).put(keyword, value);
    String schema = Schemas.objectOf(Json.object().set("code", code)).toString();

    assertThat(Exchange.ofSchema(schema, LOCAL).sent("code"))
        .contains(sent ? "'maxLength':40" : "At most 40 characters");
  }

  @Test
  void javaPatternReachesAGrammarInPlainSyntax() {
    assertThat(Exchange.of(Extractor.of(Reference.class), LOCAL, "{}").sent("number"))
        .contains("'pattern':'^(INV-[0-9]{4})$'");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"^INV-[0-9]{4}$", "^(a|b-c)+[x-z_.-]?\\.[0-9]{2,}$", "^([A-Z]{2}-){1,8}$"})
  void plainPatternIsSentToAGrammar(String pattern) {
    assertThat(sentFor(pattern, PORTABLE).path("pattern").asText()).isEqualTo(pattern);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "INV",
        "^a",
        "^a|b$",
        "^a\\$",
        "^$",
        "^\\d$",
        "^(?:a)$",
        "^.$",
        "^[^a]$",
        "^[\\-a]$",
        "^\"$",
        "^[ -~]$",
        "^[A-z]$",
        "^a{257}$",
        "^(a{20}){20}$",
        "^(a*)*$",
        "^(a|)$",
        "^a+?$",
        "^ab\\.?$",
        "^é$",
        "^a\\\\$",
        "^a{0}$"
      })
  void anyOtherPatternIsDescribedToAGrammar(String pattern) {
    JsonNode sent = sentFor(pattern, LOCAL);

    assertThat(sent.has("pattern")).isFalse();
    assertThat(sent.path("description").asText()).contains(pattern);
  }

  @Test
  void openAiGetsAnchoredPatternsWithoutLookaround() {
    assertThat(sentFor("^(?:\\d|\\w)+$", OPENAI).has("pattern")).isTrue();
    assertThat(sentFor("^(?!a)\\w$", OPENAI).has("pattern")).isFalse();
    assertThat(sentFor("\\d", OPENAI).has("pattern")).isFalse();
  }

  private static JsonNode sentFor(String pattern, Dialect dialect) {
    String schema = Schemas.ofType("string").put("pattern", pattern).toString();
    return Exchange.of(Extractor.ofSchema(schema), dialect, "{}").sent().at("/properties/value");
  }

  @Test
  void allOfIsMergedToItsTightestBounds() {
    String schema =
        "{'allOf':[{'properties':{'n':{'type':'number','minimum':1,'maximum':9}}},{'required':['n'],'properties':{'n':{'type':'integer','exclusiveMinimum':2.5}}}]}";

    assertThat(Exchange.ofSchema(schema, OPENAI).sent("n"))
        .isEqualTo("{'type':'integer','minimum':3,'maximum':9}");
  }

  @ParameterizedTest
  @EnumSource(names = {"JSON_MODE", "PROMPTED"})
  void weakModesCarryTheWholeSchema(Mode mode) {
    Extractor<Note> notes = Extractor.of(Note.class).withMode(mode).withBoundsAsDescriptions();

    assertThat(Exchange.of(notes, OPENAI, "{}").sent())
        .isEqualTo(Exchange.tree(notes.jsonSchema()));
  }
}
