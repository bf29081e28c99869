package dev.assay.testing;

import static dev.assay.support.Results.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.assay.Extractor;
import dev.assay.support.Documents;
import dev.assay.support.Results;
import dev.assay.support.Zoo;
import jakarta.validation.constraints.Digits;
import jakarta.validation.constraints.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class SchemaComparisonTest {
  /** A closed object with one required field, {@code f}. */
  private static String holding(String field) {
    return json(
        "{'type':'object','properties':{'f':"
            + field
            + "},'required':['f'],'additionalProperties':false}");
  }

  private static List<String> changes(String before, String after) {
    return SchemaComparison.between(before, after).changes().stream()
        .map(SchemaChange::toString)
        .toList();
  }

  private static List<String> changes(Class<?> before, Class<?> after) {
    return changes(Extractor.of(before).jsonSchema(), Extractor.of(after).jsonSchema());
  }

  record Base(String name, int qty) {}

  record WithRequired(String name, int qty, String sku) {}

  record WithOptional(String name, int qty, Optional<String> sku) {}

  record Renamed(String title, int qty) {}

  record Retyped(String name, String qty) {}

  record Loosened(@Nullable String name, double qty) {}

  record Reordered(int qty, String name) {}

  record Described(@JsonPropertyDescription("What it is called") String name, int qty) {}

  record Ruled(String name, @Digits(integer = 2, fraction = 0) int qty) {}

  record Tree(String name, List<Tree> children) {}

  record Bush(@Size(max = 9) String name, List<Bush> children) {}

  record Trees(Tree first, Tree last) {}

  record Bushes(Bush first, Bush last) {}

  sealed interface Few {
    record Leaf(int value) implements Few {}

    record Pair(Few left, Few right) implements Few {}
  }

  sealed interface More {
    record Empty() implements More {}

    record Leaf(double value) implements More {}

    record Pair(More left, More right) implements More {}
  }

  static Stream<Arguments> types() {
    return Stream.of(
        arguments(Base.class, Base.class, List.of()),
        arguments(Base.class, WithRequired.class, List.of("breaking: sku: required field added")),
        arguments(Base.class, WithOptional.class, List.of("compatible: sku: optional field added")),
        arguments(WithOptional.class, Base.class, List.of("breaking: sku: field removed")),
        arguments(
            Base.class,
            Renamed.class,
            List.of(
                "breaking: name: field removed, or renamed to title",
                "breaking: title: required field added")),
        arguments(
            Base.class, Retyped.class, List.of("breaking: qty: retyped from integer to string")),
        arguments(
            Base.class,
            Loosened.class,
            List.of(
                "compatible: name: now optional",
                "compatible: name: now allows null",
                "compatible: qty: retyped from integer to number")),
        arguments(
            Loosened.class,
            Base.class,
            List.of(
                "breaking: name: now required",
                "breaking: name: no longer allows null",
                "breaking: qty: retyped from number to integer")),
        arguments(
            Base.class,
            Reordered.class,
            List.of("compatible: reordered or reworded, and allows the same values")),
        arguments(Base.class, Described.class, List.of("compatible: name: description changed")),
        arguments(Ruled.class, Base.class, List.of("compatible: qty: description changed")),
        arguments(
            Base.class,
            Ruled.class,
            List.of(
                "breaking: qty: the description now demands \"Must have at most 2 digits before the"
                    + " decimal point and 0 after it.\", which cannot be judged")),
        arguments(Tree.class, Bush.class, List.of("breaking: name: maxLength 9 added")),
        arguments(
            Bushes.class, Trees.class, List.of("compatible: first.name: maxLength 9 removed")),
        arguments(
            Few.class,
            More.class,
            List.of(
                "compatible: value: retyped from integer to number (in the variant \"Leaf\")",
                "compatible: now allows the variant \"Empty\"")),
        arguments(
            More.class,
            Few.class,
            List.of(
                "breaking: value: retyped from number to integer (in the variant \"Leaf\")",
                "breaking: no longer allows the variant \"Empty\"")));
  }

  @ParameterizedTest
  @MethodSource("types")
  void listsEachChangeOfAType(Class<?> before, Class<?> after, List<String> expected) {
    assertThat(changes(before, after)).isEqualTo(expected);
  }

  /** In each row the second allows more than the first. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'integer','minimum':1} | {'type':'integer','minimum':0} | f: widened from minimum 1 to minimum 0
          {'type':'number','maximum':5} | {'type':'number','maximum':5.5} | f: widened from maximum 5 to maximum 5.5
          {'type':'number','exclusiveMinimum':0} | {'type':'number','minimum':0} | f: widened from exclusiveMinimum 0 to minimum 0
          {'type':'number','exclusiveMaximum':0} | {'type':'number'} | f: exclusiveMaximum 0 removed
          {'type':'string','maxLength':2} | {'type':'string','maxLength':3} | f: widened from maxLength 2 to maxLength 3
          {'type':'array','minItems':1} | {'type':'array'} | f: minItems 1 removed
          {'type':'array','uniqueItems':true} | {'type':'array'} | f: uniqueItems removed
          {'type':'string','enum':['a']} | {'type':'string','enum':['b','a']} | f: now allows 'b'
          {'type':'string','enum':['a']} | {'type':['string','null'],'enum':['a',null]} | f: now allows null
          {'type':'string','const':'a'} | {'type':'string'} | f: no longer limited to 'a'
          {'type':'string','pattern':'a'} | {'type':'string'} | f: pattern 'a' removed
          {'type':'string','pattern':'a','allOf':[{'pattern':'b'}]} | {'type':'string','pattern':'b'} | f: pattern 'a' removed
          {'type':'string','format':'date'} | {'type':'string'} | f: format 'date' removed
          {'type':'string'} | {'anyOf':[{'type':'integer'},{'type':'string'}]} | f: now allows integer
          {'type':'array','items':{'type':'integer'}} | {'type':'array','items':{'type':'number'}} | f[]: retyped from integer to number
          {'type':'object','additionalProperties':{'type':'integer'}} | {'type':'object','additionalProperties':{'type':'number'}} | f.*: retyped from integer to number
          {'type':'object','propertyNames':{'type':'string','maxLength':2}} | {'type':'object'} | f: maxLength 2 removed (in the keys)
          {'type':'object','maxProperties':1} | {'type':'object'} | f: maxProperties 1 removed
          """)
  void wideningIsCompatibleAndNarrowingBreaks(String narrow, String wide, String change) {
    assertThat(changes(holding(narrow), holding(wide)))
        .containsExactly("compatible: " + json(change));
    assertThat(changes(holding(wide), holding(narrow)))
        .singleElement()
        .asString()
        .startsWith("breaking: f");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'integer','exclusiveMinimum':0} | {'type':'integer','minimum':1} | true
          {'type':'number','maximum':5} | {'type':'number','maximum':5.0} | true
          {'type':'string','enum':['ab']} | {'type':'string','maxLength':2} | true
          {'type':'string','enum':['abc']} | {'type':'string','maxLength':2} | false
          {'type':['string','null']} | {'anyOf':[{'type':'null'},{'type':'string'}]} | true
          {'type':'string'} | {} | true
          {} | {'type':'string'} | false
          {'type':'string','pattern':'a'} | {'type':'string','pattern':'a+'} | false
          {'type':'string','format':'date'} | {'type':'string','format':'date-time'} | false
          {'type':'object'} | {'type':'object','properties':{'a':{'type':'string'}}} | false
          {'type':'object','properties':{'a':{'type':'string'}}} | {'type':'object'} | true
          {'type':'object'} | {'type':'object','additionalProperties':false} | false
          {'type':'object'} | {'type':'object','required':['a']} | false
          {'type':'integer'} | {'type':'integer','multipleOf':2} | false
          {'type':'integer','not':{'const':1}} | {'type':'number','not':{'const':1}} | true
          {'oneOf':[{'type':'integer'}]} | {'oneOf':[{'type':'integer'},{'type':'number'}]} | false
          {'type':'array','items':[{'type':'number'}]} | {'type':'array','items':[{'type':'integer'}]} | false
          """)
  void judgesByTheValuesAllowedAndDoubtsTheRest(String before, String after, boolean compatible) {
    assertThat(SchemaComparison.between(holding(before), holding(after)).isCompatible())
        .isEqualTo(compatible);
  }

  @Test
  void seesAChangeBehindAKeywordThatItCannotJudge() {
    String schema = json("{'not':{'$ref':'#/$defs/a'},'$defs':{'a':{'type':'%s'}}}");

    assertThat(changes(schema.formatted("integer"), schema.formatted("number")))
        .containsExactly("breaking: not changed, which cannot be judged");
  }

  @Test
  void twoFieldsThatChangeAlikeAreBothListed() {
    String schema = json("{'type':'object','properties':{'a':%1$s,'b':%1$s}}");
    String list = json("{'type':'array','items':{'type':'%s'}}");

    assertThat(
            changes(
                schema.formatted(list.formatted("string")),
                schema.formatted(list.formatted("boolean"))))
        .hasSize(2);
  }

  @Test
  void whatIsNoSchemaIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SchemaComparison.between("{}", "{"))
        .withMessageStartingWith("The new schema");
  }

  /**
   * Drops each keyword of each schema in turn, and has a validator check what is called compatible.
   */
  @Test
  void valuesOfTheOldSchemaMeetAnyThatIsCalledCompatible() {
    Random random = new Random(6);
    int checked = 0;
    for (Extractor<?> extractor : Zoo.TYPES.values()) {
      JsonNode full = Results.schemaOf(extractor);
      List<JsonNode> values =
          Stream.generate(() -> Documents.valid(full, random)).limit(5).toList();
      for (JsonNode variant : withOneKeyDropped(full)) {
        if (SchemaComparison.between(full.toString(), variant.toString()).isCompatible()) {
          Schema validator =
              SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                  .getSchema(variant);
          values.forEach(
              value -> assertThat(validator.validate(value)).as("%s", variant).isEmpty());
          checked++;
        }
      }
    }
    assertThat(checked).isGreaterThan(100);
  }

  private static List<JsonNode> withOneKeyDropped(JsonNode schema) {
    List<JsonNode> variants = new ArrayList<>();
    if (schema instanceof ObjectNode object) {
      for (Map.Entry<String, JsonNode> entry : object.properties()) {
        variants.add(object.deepCopy().without(entry.getKey()));
        withOneKeyDropped(entry.getValue())
            .forEach(inner -> variants.add(object.deepCopy().set(entry.getKey(), inner)));
      }
    }
    return variants;
  }
}
