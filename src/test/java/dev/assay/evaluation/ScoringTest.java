package dev.assay.evaluation;

import static dev.assay.evaluation.Runs.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.assay.Extractor;
import dev.assay.support.Part;
import dev.assay.support.Results;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ScoringTest {
  record Line(String item, BigDecimal price) {}

  record Order(
      @JsonProperty("sold_by") @Nullable String vendor,
      @Nullable BigDecimal total,
      @Nullable List<String> tags,
      @Nullable List<Integer> sizes,
      @Nullable Set<String> codes,
      @Nullable List<Line> lines,
      @Nullable Map<String, Integer> stock,
      @Nullable Order parent) {}

  private static final String AB = "{'lines':[{'item':'a','price':1},{'item':'b','price':2}]}";

  @TempDir Path folder;

  private RowResult judge(String label, String answer, UnaryOperator<Evaluation> setUp)
      throws IOException {
    Evaluation evaluation = setUp.apply(Runs.of(folder, row(1, label)));
    return Runs.run(evaluation, Extractor.of(Order.class), answer).rows().get(0);
  }

  private static String summary(RowResult row) {
    Score score = row.score();
    return "%d/%d/%d %s"
        .formatted(
            score.correct(),
            score.wrong(),
            score.missed(),
            row.misses().stream().map(Miss::path).toList());
  }

  static Stream<Arguments> exact() {
    return Stream.of(
        arguments("{'sold_by':'A','total':7.60}", "{'sold_by':'A','total':7.6}", "2/0/0 []"),
        arguments("{'sold_by':null,'total':null}", "{}", "0/0/0 []"),
        arguments("{'sold_by':'Cafe\u0301'}", "{'sold_by':'Café'}", "1/0/0 []"),
        arguments("{'sold_by':null}", "{'sold_by':'A'}", "0/1/0 [sold_by]"),
        arguments("{'sold_by':'A'}", "{'sold_by':'a'}", "0/1/0 [sold_by]"),
        arguments("{'sold_by':'A'}", "{'total':3}", "0/0/1 [sold_by]"),
        arguments("{'sold_by':'A','total':null}", "not JSON", "0/0/1 [sold_by]"),
        arguments("null", "{'total':3}", "0/1/0 [total]"),
        arguments("{'tags':['a','b']}", "{'tags':['b','a']}", "0/1/0 [tags]"),
        arguments("{'tags':[]}", "{'tags':[]}", "1/0/0 []"),
        arguments("{'codes':['b','a']}", "{'codes':['b','a']}", "1/0/0 []"),
        arguments(
            AB,
            "{'lines':[{'item':'a','price':9}]}",
            "1/1/2 [lines[0].price, lines[1].item, lines[1].price]"),
        arguments(
            "{'lines':[]}",
            "{'lines':[{'item':'a','price':9}]}",
            "0/2/0 [lines[0].item, lines[0].price]"),
        arguments("{'stock':{'a':1,'b':2}}", "{'stock':{'a':1,'c':2}}", "1/1/1 [stock.b, stock.c]"),
        arguments(
            "{'parent':{'parent':{'total':1}}}", "{'parent':{}}", "0/0/1 [parent.parent.total]"));
  }

  @ParameterizedTest
  @MethodSource("exact")
  void countsCorrectWrongAndMissedValues(String label, String answer, String expected)
      throws IOException {
    assertThat(summary(judge(label, answer, evaluation -> evaluation))).isEqualTo(expected);
  }

  static Stream<Arguments> lenient() {
    return Stream.of(
        arguments("{'sold_by':'STRASSE, Inc.'}", "{'sold_by':'straße_inc'}", "1/0/0 []"),
        arguments("{'sold_by':'$'}", "{'sold_by':'€'}", "0/1/0 [sold_by]"),
        arguments("{'sold_by':'का'}", "{'sold_by':'की'}", "0/1/0 [sold_by]"),
        arguments("{'total':-4.0}", "{'total':40}", "0/1/0 [total]"),
        arguments("{'tags':['A b','c']}", "{'tags':['C','ab']}", "1/0/0 []"),
        arguments("{'tags':['a','a','b']}", "{'tags':['a','b','b']}", "0/1/0 [tags]"),
        arguments(
            AB,
            "{'lines':[{'item':'x','price':5},{'item':'B','price':2},{'item':'a','price':9}]}",
            "3/3/0 [lines[0].price, lines[2].item, lines[2].price]"));
  }

  @ParameterizedTest
  @MethodSource("lenient")
  void readyMadeLenienciesApplyToEveryField(String label, String answer, String expected)
      throws IOException {
    RowResult row =
        judge(
            label,
            answer,
            it -> it.withLeniency(Leniency.lettersAndDigits()).withLeniency(Leniency.anyOrder()));

    assertThat(summary(row)).isEqualTo(expected);
  }

  @Test
  void aLeniencyForOneFieldLeavesTheOthersExact() throws IOException {
    RowResult row =
        judge(
            "{'sold_by':'a','lines':[{'item':'a'}]}",
            "{'sold_by':'ab','lines':[{'item':'ab','price':1}]}",
            it ->
                it.withLeniency(
                    "lines[].item", Leniency.ofText((label, answer) -> answer.startsWith(label))));

    assertThat(summary(row)).isEqualTo("1/1/0 [sold_by]");
    assertThat(row.misses().get(0).expected()).hasValue("\"a\"");
    assertThat(row.misses().get(0).actual()).hasValue("\"ab\"");
  }

  @Test
  void anyOrderFindsThePairingThatAToleranceAllows() throws IOException {
    Leniency offByOne = Leniency.ofNumbers((a, b) -> a.subtract(b).abs().intValue() <= 1);

    RowResult row =
        judge(
            "{'sizes':[2,1]}",
            "{'sizes':[2,3]}",
            it -> it.withLeniency("sizes", offByOne).withLeniency("sizes", Leniency.anyOrder()));

    assertThat(summary(row)).isEqualTo("1/0/0 []");
  }

  @Test
  void ignoredFieldsNeedNotBeInTheSchema() throws IOException {
    RowResult row =
        judge(
            "{'topic':'x','sold_by':'A','total':1}",
            "{'total':1}",
            it -> it.withIgnored("topic").withIgnored("sold_by"));

    assertThat(summary(row)).isEqualTo("1/0/0 []");
  }

  @Test
  void aLeniencyForAnUnknownFieldIsRefused() {
    assertThatIllegalArgumentException()
        .isThrownBy(
            () -> judge("{}", "{}", it -> it.withLeniency("parent.vendor", Leniency.anyOrder())))
        .withMessageContaining("\"parent.vendor\", which is not in the schema");
  }

  @Test
  void fieldsGatherEveryPositionOfAList() throws IOException {
    EvaluationResult result =
        Runs.run(
            Runs.of(folder, row(1, "[{'name':'hinge','qty':6},{'name':'nut','qty':1}]")),
            Extractor.listOf(Part.class),
            "[{'name':'hinge','qty':6},{'name':'nut','qty':2}]");

    assertThat(result.fields()).hasToString("{[].name=2 of 2 correct, [].qty=1 of 2 correct}");
  }

  @Test
  void aLabelMayHaveAnyKeyIfOneVariantIsOpen() throws IOException {
    Extractor<Object> closedOrOpen =
        Extractor.ofSchema(
            Results.json(
                "{'anyOf':[{'type':'object','additionalProperties':false},{'type':'object'}]}"));

    EvaluationResult result =
        Runs.run(Runs.of(folder, Runs.row(1, "{'k':'v'}")), closedOrOpen, "{'k':'v'}");

    assertThat(result.rows().get(0).score().correct()).isEqualTo(1);
  }
}
