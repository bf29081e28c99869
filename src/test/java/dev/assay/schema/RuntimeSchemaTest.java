package dev.assay.schema;

import static dev.assay.support.Results.accepted;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Forgiveness;
import dev.assay.Issue;
import dev.assay.provider.Mode;
import dev.assay.testing.FakeProvider;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Extracting with a JSON Schema. Schemas and replies are written with ' for ". */
class RuntimeSchemaTest {
  private static final String PART =
      "{'type':'object','required':['name','qty'],'additionalProperties':false,"
          + "'properties':{'name':{'type':'string'},'qty':{'type':'integer','minimum':1}}}";

  private static final String EXPRESSION =
      Stream.of("add", "mul", "neg", "pow")
          .map(
              op ->
                  "{'type':'object','required':['op','of'],'additionalProperties':false,'properties':{'op':{'const':'"
                      + op
                      + "'},'of':{'$ref':'#'}}}")
          .collect(Collectors.joining(",", "{'oneOf':[{'type':'integer'},", "]}"));

  static Extractor<Object> extractor(String schema) {
    return Extractor.ofSchema(schema.replace('\'', '"'));
  }

  private static Extraction<Object> extract(Extractor<Object> extractor, String reply) {
    return extractor
        .withProvider(FakeProvider.replying(reply.replace('\'', '"')).offering(Mode.PROMPTED))
        .withMaxAttempts(1)
        .extract("text");
  }

  private static List<Issue> issues(String schema, String reply) {
    return extract(extractor(schema), reply).trace().attempts().get(0).issues();
  }

  private static List<String> lines(String schema, String reply) {
    return issues(schema, reply).stream().map(issue -> issue.message().replace('"', '\'')).toList();
  }

  @Test
  void givesPlainValuesInOrderWithExactNumbers() {
    Object value =
        extract(
                extractor("{'type':'object','properties':{'whole':{'type':'integer'}}}"),
                "{'z':[true,null,'a'],'whole':2.0,'price':19.90,'big':12345678901234567890}")
            .orElseThrow();

    assertThat(value)
        .isInstanceOf(LinkedHashMap.class)
        .asInstanceOf(org.assertj.core.api.InstanceOfAssertFactories.MAP)
        .containsExactly(
            Map.entry("z", Arrays.asList(true, null, "a")),
            Map.entry("whole", 2),
            Map.entry("price", new BigDecimal("19.90")),
            Map.entry("big", new BigInteger("12345678901234567890")));
  }

  @Test
  void repairsLikeAJavaType() {
    FakeProvider model =
        FakeProvider.replying("{\"name\":\"hinge\",\"qty\":0}", "{\"name\":\"hinge\",\"qty\":6}");

    Extraction<Object> result = extractor(PART).withProvider(model).extract("six hinges");

    assertThat(result.orElseThrow()).isEqualTo(Map.of("name", "hinge", "qty", 6));
    assertThat(result.trace().changedByRepair()).containsExactly("qty");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'type':'integer'}                       | 2.5          | a: expected a whole number, got 2.5
          {'type':'number','enum':[5]}             | '5'          | a: expected a number, got the string '5'
          {'enum':['x','y']}                       | 'z'          | a: expected one of 'x', 'y', got the string 'z'
          {'minimum':0.1}                          | 0.0999999999999999999 | a: expected at least 0.1, got 0.0999999999999999999
          {'multipleOf':0.01}                      | 0.075        | a: expected a multiple of 0.01, got 0.075
          {'format':'date'}                        | '2027-02-30' | a: expected a date as YYYY-MM-DD, got the string '2027-02-30'
          {'pattern':'^x$'}                        | 'x\\n'       | a: expected a match for /^x$/, got the string 'x\\n'
          {'uniqueItems':true}                     | [1,1.0]      | a: holds the same item more than once
          {'minItems':2}                           | [1]          | a: expected a size of at least 2, got 1
          {'prefixItems':[{}],'items':false}       | [1,2]        | a[1]: is one item too many; remove it
          {'required':['b']}                       | {}           | a.b: is required but missing
          {'dependentRequired':{'b':['c']}}        | {'b':1}      | a.c: is required but missing
          {'unevaluatedProperties':false}          | {'b':1}      | a.b: is not a field of the schema; remove it
          {'contains':{'const':1}}                 | [2]          | a: must contain at least 1 element(s) that passes these validations: {'const':1}
          {'anyOf':[{'type':'string'},{'type':'null'}]} | 1       | a: expected a string or null, got 1
          {'oneOf':[{},{}]}                        | 1            | a: expected a value that matches exactly one of [{},{}], got 1
          {'type':'integer'}                       | 1e99999      | a: a number's digits and exponent are limited to 1000
          {}                                       | {'b':1,'b':1} | a.b: appears more than once; give it once
          """)
  void saysWhatIsWrongInEnglishInAnyLocale(String property, String value, String line) {
    Locale before = Locale.getDefault();
    Locale.setDefault(Locale.GERMANY);
    try {
      assertThat(lines("{'properties':{'a':" + property + "}}", "{'a':" + value + "}"))
          .containsExactly(line);
    } finally {
      Locale.setDefault(before);
    }
  }

  @Test
  void reportsEveryIssueAtOnce() {
    assertThat(
            issues(
                "{'type':'array','items':" + PART + "}", "[{'qty':0,'name':1},{'name':'a','x':1}]"))
        .extracting(Issue::path)
        .containsExactlyInAnyOrder("[0].qty", "[0].name", "[1].qty", "[1].x");
  }

  @Test
  void reportsOnlyTheBranchThatWasMeant() {
    assertThat(lines(EXPRESSION, "{'value':{'op':'pow','of':{'op':'neg','of':'x'}}}"))
        .containsExactly("of.of: expected a whole number or an object, got the string 'x'");
    assertThat(lines(EXPRESSION, "{'value':{'op':'div','of':1}}"))
        .containsExactly("op: expected one of 'add', 'mul', 'neg', 'pow', got the string 'div'");
  }

  @Test
  void forgivesEnumCaseWhenOneChoiceIsMeant() {
    String reply = "{'value':{'op':'POW','of':{'op':'Neg','of':1}}}";
    Extraction<Object> result = extract(extractor(EXPRESSION), reply);

    assertThat(result.orElseThrow())
        .isEqualTo(Map.of("op", "pow", "of", Map.of("op", "neg", "of", 1)));
    assertThat(result.trace().attempts().get(0).forgiven()).contains(Forgiveness.ENUM_CASE);
    assertThat(extract(extractor(EXPRESSION).withForgiveness(), reply).isSuccess()).isFalse();
    assertThat(issues("{'enum':['ab','AB']}", "{'value':'Ab'}")).hasSize(1);
  }

  @Test
  void nullIsNoValue() {
    assertThat(issues("{'type':['string','null']}", "{'value':null}"))
        .extracting(Issue::code)
        .containsExactly("wrong_type");
  }

  @Test
  void keysThatTheModelChoseStayOutOfMessages() {
    Extraction<Object> result =
        extract(
            extractor("{'properties':{'ages':{'additionalProperties':{'type':'integer'}}}}"),
            "{'ages':{'Ada Secret':'x'}}");
    ExtractionError error = ((Extraction.Failure<Object>) result).error();

    assertThat(error.issues()).extracting(Issue::path).containsExactly("ages[\"Ada Secret\"]");
    assertThat(error.toString()).contains("ages.*").doesNotContain("Secret");
  }

  @Test
  void deepRecursiveUnionIsChecked() {
    String reply = "{'value':" + "{'op':'pow','of':".repeat(150) + "%s" + "}".repeat(151);

    assertThat(issues(EXPRESSION, reply.formatted("1"))).isEmpty();
    assertThat(issues(EXPRESSION, reply.formatted("1.5")))
        .extracting(Issue::code)
        .containsExactly("wrong_type");
  }

  @Test
  void costlyPatternIsAnIssue() {
    assertThat(
            issues(
                "{'type':'string','pattern':'^(a+)+\\\\1$'}",
                "{'value':'" + "a".repeat(80) + "!'}"))
        .extracting(Issue::code)
        .containsExactly("too_large");
    assertThat(
            issues(
                "{'type':'string','pattern':'^(a|b)*$'}",
                "{'value':'" + "a".repeat(500_000) + "!'}"))
        .extracting(Issue::code)
        .containsExactly("too_large");
  }

  @Test
  void followsTheDraftThatIsNamed() {
    String schema =
        "{'$schema':'http://json-schema.org/draft-04/schema','required':[],'properties':{'a':{'minimum':0,'exclusiveMinimum':true},'b':{'const':1}}}";

    assertThat(lines(schema, "{'a':0,'b':2}")).containsExactly("a: expected more than 0, got 0");
    assertThat(extractor(schema).warnings())
        .anyMatch(warning -> warning.contains("\"const\" at #/properties/b"));
  }

  @Test
  void resolvesIdsAndAnchorsWithinTheSchema() {
    String schema =
        "{'$id':'https://example.com/a/root','properties':{'a':{'$ref':'inner#/$defs/x'},'b':{'$ref':'#text'}},"
            + "'$defs':{'i':{'$id':'inner','$defs':{'x':{'type':'integer'}}},'t':{'$anchor':'text','type':'string'}}}";

    assertThat(issues(schema, "{'a':1,'b':'x'}")).isEmpty();
    assertThat(issues(schema, "{'a':'x','b':1}")).extracting(Issue::path).containsExactly("a", "b");
  }

  @Test
  void byteOrderMarkChangesNothing() {
    assertThat(extractor("\uFEFF" + PART).jsonSchema()).isEqualTo(extractor(PART).jsonSchema());
  }

  @Test
  void examplesAreValidated() {
    assertThat(
            extract(
                    extractor(PART).withExample("a pin", Map.of("name", "pin", "qty", 1)),
                    "{'name':'a','qty':2}")
                .isSuccess())
        .isTrue();
    assertThatIllegalArgumentException()
        .isThrownBy(() -> extractor(PART).withExample("no pins", Map.of("name", "pin", "qty", 0)))
        .withMessageContaining("qty");
  }

  @Test
  void aSizeBeyondAnIntIsNoLimit() {
    Extractor<Object> lists =
        Extractor.ofSchema("{\"type\":\"array\",\"maxItems\":9007199254740991}");

    assertThat(accepted(lists, "[1]")).isEqualTo(List.of(1));
  }
}
