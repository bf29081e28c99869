package dev.assay.extract;

import static dev.assay.Forgiveness.CODE_FENCE;
import static dev.assay.Forgiveness.ENUM_CASE;
import static dev.assay.Forgiveness.LOOSE_SYNTAX;
import static dev.assay.Forgiveness.REASONING_BLOCK;
import static dev.assay.Forgiveness.SURROUNDING_TEXT;
import static dev.assay.support.Part.GOOD;
import static dev.assay.support.Part.HINGE;
import static dev.assay.support.Results.accepted;
import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.issuesOf;
import static dev.assay.support.Results.json;
import static dev.assay.support.Results.once;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Forgiveness;
import dev.assay.Issue;
import dev.assay.internal.support.json.Json;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReadingRepliesTest {
  private static final String DRAFT = json("{'name':'latch','qty':1}");

  private final Extractor<Part> parts = Extractor.of(Part.class);

  record Kit(List<Part> parts, String memo) {}

  record Fee(int cents, boolean waived) {}

  static Stream<Arguments> wrappedAnswers() {
    return Stream.of(
        arguments(" \n" + GOOD + "\r\n", Set.of()),
        arguments("```json\r\n" + GOOD + "\r\n```", Set.of(CODE_FENCE)),
        arguments("```json\n" + GOOD, Set.of(CODE_FENCE)),
        arguments("Sure:\n~~~\n" + GOOD + "\n~~~", Set.of(CODE_FENCE, SURROUNDING_TEXT)),
        arguments(
            "As in note [2], using {braces}: " + GOOD + " Anything else?",
            Set.of(SURROUNDING_TEXT)),
        arguments("A 5\" hinge :-{ in [0, 1) it's " + GOOD + " }", Set.of(SURROUNDING_TEXT)),
        arguments("It starts with \"{\" as asked.\n" + GOOD, Set.of(SURROUNDING_TEXT)),
        arguments("No '[' here: " + GOOD, Set.of(SURROUNDING_TEXT)),
        arguments("For the [12\" pipe] row: " + GOOD, Set.of(SURROUNDING_TEXT)),
        arguments("With no `<think>` tag: " + GOOD, Set.of(SURROUNDING_TEXT)),
        arguments(Extractor.of(Part.class).jsonSchema() + "\n" + GOOD, Set.of(SURROUNDING_TEXT)),
        arguments("<think>\n<think>" + DRAFT + "</think>" + GOOD, Set.of(REASONING_BLOCK)),
        arguments("<think>in `<think>`: " + DRAFT + "</think>" + GOOD, Set.of(REASONING_BLOCK)),
        arguments(
            "<|channel|>analysis<|message|>"
                + DRAFT
                + "<|end|><|start|>assistant<|channel|>final <|constrain|>json<|message|>"
                + GOOD,
            Set.of(REASONING_BLOCK)),
        arguments("Settings were {\"seed\": 1}. " + GOOD, Set.of(SURROUNDING_TEXT)),
        arguments(
            GOOD + " or, again, " + json("{'qty': 6.0, 'name': 'hinge'}"),
            Set.of(SURROUNDING_TEXT)),
        arguments("<thinking>perhaps " + DRAFT + "</thinking>" + GOOD, Set.of(REASONING_BLOCK)),
        arguments("perhaps " + DRAFT + "</think>\n" + GOOD, Set.of(REASONING_BLOCK)),
        arguments("<think>perhaps {\"name\": </think>" + GOOD, Set.of(REASONING_BLOCK)),
        arguments(GOOD + "<think>or " + DRAFT, Set.of(REASONING_BLOCK)),
        arguments(
            "[THINK]" + DRAFT + "[/THINK]```\n" + GOOD + "\n```",
            Set.of(REASONING_BLOCK, CODE_FENCE)));
  }

  @ParameterizedTest
  @MethodSource("wrappedAnswers")
  void wrappingIsForgivenAndRecorded(String reply, Set<Forgiveness> forgiven) {
    Extraction<Part> result = once(parts, reply);

    assertThat(result.orElseThrow()).isEqualTo(HINGE);
    assertThat(result.trace().attempts().get(0).forgiven()).isEqualTo(forgiven);
  }

  @ParameterizedTest
  @MethodSource("wrappedAnswers")
  void whatIsNotForgivenIsAnIssue(String reply, Set<Forgiveness> needed) {
    Extraction<Part> result = once(parts.withForgiveness(), reply);

    assertThat(result.trace().attempts().get(0).issues())
        .hasSameSizeAs(needed)
        .allMatch(issue -> issue.code().equals("wrapping"));
    assertThat(result.isSuccess()).isEqualTo(needed.isEmpty());
  }

  static Stream<Arguments> repliesWithNoSingleAnswer() {
    return Stream.of(
        arguments("Six hinges.", "no_json"),
        arguments("<thinking>perhaps " + DRAFT, "no_json"),
        arguments("<think>" + GOOD + "</think>", "no_json"),
        arguments(GOOD + "</think>", "no_json"),
        arguments("<|START_THINKING|>" + DRAFT + "<|END_THINKING|>No idea.", "no_json"),
        arguments("<|channel>thought\n" + DRAFT + "<channel|>No idea.", "no_json"),
        arguments("<inner_monologue>" + DRAFT + "</inner_monologue>No idea.", "no_json"),
        arguments("<thought_process>" + DRAFT + "</thought_process>No idea.", "no_json"),
        arguments("The form shows " + DRAFT + ". Mine: {\"part\":" + GOOD + "}", "ambiguous"),
        arguments(GOOD + "}, \"note\": \"brass\"}", "syntax"),
        arguments(GOOD + "\n\"note\": \"brass\"}", "syntax"),
        arguments("The form shows " + DRAFT + ". My answer: " + GOOD, "ambiguous"),
        arguments("My answer: " + GOOD + ". The form shows " + DRAFT, "ambiguous"),
        arguments(GOOD + " Correction: " + Part.BAD, "ambiguous"),
        arguments(GOOD + " Correction: {\"name\":\"pin\",", "ambiguous"),
        arguments("{\"name\":\"hinge”,\"qty\":6}", "syntax"),
        arguments("{\"best\": " + GOOD + ", \"other\": ", "syntax"),
        arguments("[" + GOOD + ", " + DRAFT, "syntax"),
        arguments(json("{'name':'hinge','qty':NaN}"), "syntax"),
        arguments(json("{'name':'hinge','qty':6,}"), "syntax"),
        arguments("[" + GOOD + "]", "wrong_type"),
        arguments(Json.quote(GOOD), "wrong_type"),
        arguments("null", "wrong_type"));
  }

  @ParameterizedTest
  @MethodSource("repliesWithNoSingleAnswer")
  void nothingIsGuessed(String reply, String code) {
    assertThat(errorOf(once(parts, reply)).issues()).extracting(Issue::code).containsExactly(code);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "label ```sql select 1``` end",
        "the “big” one",
        "a <think>b</think> }{ // c",
        " padded "
      })
  void nothingInsideAStringIsTouched(String name) {
    String reply = "{\"name\":" + Json.quote(name) + ",\"qty\":1}";

    assertThat(once(parts, reply).orElseThrow().name()).isEqualTo(name);
    assertThat(once(parts, "```json\n" + reply + "\n```").orElseThrow().name()).isEqualTo(name);
  }

  @Test
  void anArrayInAStringIsRepairedAndAStringThatLooksLikeOneIsKept() {
    var fake =
        FakeProvider.replying(
            json("{'parts':'[{\\'name\\':\\'pin\\',\\'qty\\':2}]','memo':'[1]'}"),
            json("{'parts':[{'name':'pin','qty':2}],'memo':'[1]'}"));

    Extraction<Kit> result = Extractor.of(Kit.class).withProvider(fake).extract("two pins");

    assertThat(result.orElseThrow()).isEqualTo(new Kit(List.of(new Part("pin", 2)), "[1]"));
    assertThat(result.trace().attempts().get(0).issues())
        .singleElement()
        .extracting(Issue::message)
        .asString()
        .startsWith("parts: expected an array, got the string");
  }

  static Stream<String> listsInPart() {
    return Stream.of(
        "[" + GOOD + "], " + DRAFT + "]",
        "[" + GOOD + "]\nI missed one: " + DRAFT,
        "As a Part[]: {\"parts\":[" + GOOD + "]}",
        "I would give [] for none, but found " + GOOD,
        "I cannot read this.\n- [ ] send the scan again");
  }

  @ParameterizedTest
  @MethodSource("listsInPart")
  void aListNeverLosesElementsInSilence(String reply) {
    assertThat(errorOf(once(Extractor.listOf(Part.class), reply)).issues()).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"['a','b'], 'c']", "Nothing is in row['tags'].", "```json\n'[]'\n```"})
  void aListOfStringsIsNotTakenFromSomethingElse(String reply) {
    assertThat(issuesOf(Extractor.listOf(String.class), reply)).isNotEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "As a String[]: ['a']",
        "- [ ] check\n['a']",
        "Per note [1]: ['a']",
        "As [sent] before: ['a']",
        "['a'], 1 in all",
        "```json['a']```"
      })
  void bracketsInProseAreNoRivalToAList(String reply) {
    assertThat(accepted(Extractor.listOf(String.class), reply)).containsExactly("a");
  }

  @ParameterizedTest
  @ValueSource(strings = {"see [1]", "a {} b", "a <think>b</think> c"})
  void aStringThatIsTheWholeAnswerIsNotLookedInto(String value) {
    String quoted = Json.quote(value);

    assertThat(List.of("```json\n" + quoted + "\n```", "~~~\n" + quoted, "</think>" + quoted))
        .allSatisfy(
            reply ->
                assertThat(once(Extractor.of(String.class), reply).orElseThrow()).isEqualTo(value));
  }

  @Test
  void aBadElementFailsTheList() {
    assertThat(
            issuesOf(
                Extractor.of(Kit.class),
                "{'parts':[" + GOOD + ",{'name':'pin','qty':'a few'}],'memo':'x'}"))
        .containsExactly("parts[1].qty: expected a whole number, got the string \"a few\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'cents':5}                            | waived: is required but missing
          {'cents':7.6,'waived':false}           | cents: expected a whole number, got 7.6
          {'cents':null,'waived':false}          | cents: expected a whole number, got null
          {'cents':'5','waived':false}           | cents: expected a whole number, got the string "5"
          {'cents':5,'waived':0}                 | waived: expected true or false, got 0
          {'cents':5,'cents':5,'waived':false}   | cents: appears more than once; give it once
          {'cents':5,'waived':false,'tip':1}     | tip: is not a field of the schema; remove it
          {'cents':1e999999999,'waived':false}   | cents: a number's digits and exponent are limited to 1000
          {'cents':3e9,'waived':false}           | cents: expected a whole number from -2147483648 to 2147483647, got 3E+9
          """)
  void noValueIsCoerced(String reply, String issue) {
    assertThat(issuesOf(Extractor.of(Fee.class), reply)).containsExactly(issue);
  }

  @Test
  void anEmptyObjectIsNotZeroAndFalse() {
    assertThat(issuesOf(Extractor.of(Fee.class), "{}"))
        .containsExactly("cents: is required but missing", "waived: is required but missing");
  }

  @Test
  void issuesOfStructureAndOfConstraintsComeAtOnce() {
    assertThat(
            issuesOf(
                Extractor.of(Kit.class),
                "{'parts':[{'name':' ','qty':1.5},{'name':'pin','qty':0}],'extra':1}"))
        .containsExactly(
            "parts[0].qty: expected a whole number, got 1.5",
            "parts[0].name: must not be blank",
            "parts[1].qty: must be greater than or equal to 1",
            "memo: is required but missing",
            "extra: is not a field of the schema; remove it");
  }

  @Test
  void decimalsStayExact() {
    record Price(BigDecimal amount) {}

    assertThat(accepted(Extractor.of(Price.class), "{'amount':12345678901234567890.10}").amount())
        .isEqualTo(new BigDecimal("12345678901234567890.10"));
  }

  @Test
  void looseSyntaxIsForgivenOnRequest() {
    Extraction<Part> result =
        once(parts.withForgiveness(LOOSE_SYNTAX), "{'name': 'hinge', /* } */ 'qty': 6,}");

    assertThat(result.orElseThrow()).isEqualTo(HINGE);
    assertThat(result.trace().attempts().get(0).forgiven()).containsExactly(LOOSE_SYNTAX);
  }

  @Test
  void looseSyntaxTakesNoSecondAnswerForAComment() {
    Extractor<Part> loose = parts.withForgiveness(Forgiveness.values());
    String draft = "{\"name\":\"pin\",\"qty\":1}";

    assertThat(once(loose, draft + " // hm</think>" + Part.GOOD).orElseThrow())
        .isEqualTo(Part.HINGE);
    assertThat(once(loose, draft + " // or " + Part.GOOD).isSuccess()).isFalse();
  }

  @Test
  void letterCaseIsForgivenOnlyWhereOneConstantMatches() {
    enum Unit {
      mW,
      MW,
      KW
    }
    record Power(Unit unit) {}
    Extractor<Power> power = Extractor.of(Power.class);

    assertThat(once(power, json("{'unit':'kw'}")).trace().attempts().get(0).forgiven())
        .containsExactly(ENUM_CASE);
    assertThat(accepted(power, "{'unit':'mW'}").unit()).isEqualTo(Unit.mW);
    assertThat(issuesOf(power, "{'unit':'mw'}"))
        .containsExactly("unit: expected one of \"mW\", \"MW\", \"KW\", got the string \"mw\"");
    assertThat(issuesOf(power.withForgiveness(), "{'unit':'kw'}")).hasSize(1);
  }
}
