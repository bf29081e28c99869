package dev.assay.types;

import static dev.assay.support.Results.accepted;
import static dev.assay.support.Results.issuesOf;
import static dev.assay.support.Results.json;
import static dev.assay.support.Results.schemaOf;
import static dev.assay.support.Results.tree;
import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.NOT_REQUIRED;
import static io.swagger.v3.oas.annotations.media.Schema.RequiredMode.REQUIRED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.StreamEvent;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import dev.assay.testing.FakeProvider;
import io.swagger.v3.oas.annotations.Hidden;
import io.swagger.v3.oas.annotations.Parameter;
import io.swagger.v3.oas.annotations.media.ArraySchema;
import io.swagger.v3.oas.annotations.media.Schema;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.NotNull;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

@SuppressWarnings({"UnusedMethod", "UnusedVariable"})
class SwaggerTest {
  enum Size {
    @Schema(description = "Fits a pocket")
    SMALL,
    LARGE,
    @Schema(hidden = true)
    UNKNOWN
  }

  @Retention(RetentionPolicy.RUNTIME)
  @Schema(minimum = "0", maximum = "100")
  @interface Percent {}

  @Schema(minLength = 3)
  record Code(@JsonValue @Schema(maxLength = 4) String text) {}

  record Rules(
      @Percent @Nullable Integer score,
      @Schema(minimum = "0", exclusiveMinimum = true, multipleOf = 0.05) @Nullable BigDecimal price,
      @Schema(exclusiveMaximumValue = 10) Optional<Long> count,
      @Schema(minLength = 2, maxLength = 3) @Nullable String name,
      @Schema(pattern = "^P-\\d+$") @Nullable String part,
      @Schema(allowableValues = {"net", "gross"}) @Nullable String basis,
      @Schema(allowableValues = {"7", "19"}) @Nullable Integer rate,
      @Schema(allowableValues = "SMALL") @Nullable Size size,
      @Schema(format = "date") @Nullable String day,
      @Schema(format = "email") @Nullable String mail,
      @ArraySchema(minItems = 1, maxItems = 2, uniqueItems = true, schema = @Schema(maxLength = 1))
          @Nullable List<String> marks,
      @Schema(allowableValues = {"a", "b"}) @Nullable List<String> grades,
      @Schema(maxProperties = 1) @Nullable Map<String, Integer> totals,
      @Nullable Code code) {}

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          score  | 100          | 900           | score: expected at most 100, got 900
          score  | 0            | -1            | score: expected at least 0, got -1
          price  | 0.15         | 0             | price: expected more than 0, got 0
          price  | 19.95        | 0.07          | price: expected a multiple of 0.05, got 0.07
          count  | 9            | 10            | count: expected less than 10, got 10
          name   | '😀😀😀'     | 'a'           | name: expected a length of at least 2, got the string "a"
          part   | 'P-1'        | 'P-x'         | part: expected a match for /^P-\\d+$/, got the string "P-x"
          basis  | 'NET'        | 'tare'        | basis: expected one of "net", "gross", got the string "tare"
          rate   | 19           | 20            | rate: expected one of 7, 19, got 20
          size   | 'SMALL'      | 'LARGE'       | size: expected one of "SMALL", got the string "LARGE"
          day    | '2026-03-04' | '4.3.26'      | day: expected a date as YYYY-MM-DD, got the string "4.3.26"
          mail   | 'a@b.no'     | 'a'           | mail: expected an email address, got the string "a"
          marks  | ['a']        | []            | marks: expected a size of at least 1
          marks  | ['a','b']    | ['a','a']     | marks: expected no element twice
          marks  | ['a']        | ['ab']        | marks[0]: expected a length of at most 1, got the string "ab"
          grades | ['b']        | ['c']         | grades[0]: expected one of "a", "b", got the string "c"
          totals | {'a':1}      | {'a':1,'b':2} | totals: expected a size of at most 1
          code   | 'abc'        | 'ab'          | code: expected a length of at least 3, got the string "ab"
          code   | 'abcd'       | 'abcde'       | code: expected a length of at most 4, got the string "abcde"
          """)
  void eachRuleIsEnforced(String field, String good, String bad, String issue) {
    Extractor<Rules> rules = Extractor.of(Rules.class);

    assertThat(rules.toJson(accepted(rules, "{'" + field + "':" + good + "}")))
        .containsIgnoringCase(json("'" + field + "':" + good));
    assertThat(issuesOf(rules, "{'" + field + "':" + bad + "}")).containsExactly(issue);
    assertThat(rules.warnings()).noneMatch(warning -> warning.startsWith("Rules"));
  }

  @Schema(description = "A review", requiredProperties = "title")
  record Review(
      @Schema(description = "Out of 100", maximum = "100", example = "42") @Max(200) int score,
      @Schema(nullable = true, allowableValues = "fair") String verdict,
      @Schema(requiredMode = NOT_REQUIRED) String note,
      @Schema(requiredMode = REQUIRED) Optional<String> author,
      @Nullable String title,
      @ArraySchema(
              arraySchema = @Schema(description = "All sizes"),
              schema = @Schema(description = "One size", nullable = true))
          List<Size> sizes,
      @Schema(hidden = true) Object internal,
      @Schema(hidden = true) @Max(9) Integer rank,
      @Hidden long id) {}

  @Test
  void theSchemaShowsWhatIsSaid() {
    assertThat(schemaOf(Extractor.of(Review.class)))
        .isEqualTo(
            tree(
                json(
                    """
                    {'$schema':'https://json-schema.org/draft/2020-12/schema','type':'object',
                     'description':'A review','additionalProperties':false,
                     'required':['score','author','title','sizes'],
                     'properties':{
                      'score':{'type':'integer','maximum':100,'description':'Out of 100'},
                      'verdict':{'type':['string','null'],'enum':['fair',null]},
                      'note':{'type':['string','null']},
                      'author':{'type':'string'},
                      'title':{'type':'string'},
                      'sizes':{'type':'array','description':'All sizes','items':{
                        'type':['string','null'],'enum':['SMALL','LARGE',null],
                        'description':'\\'SMALL\\': Fits a pocket. One size'}}}}
                    """)));
  }

  @Test
  void aHiddenPropertyIsLeftEmptyAndCannotBeGiven() {
    String rest = "'score':1,'author':'a','title':'t','sizes':[]";

    assertThat(accepted(Extractor.of(Review.class), "{" + rest + "}"))
        .isEqualTo(new Review(1, null, null, Optional.of("a"), "t", List.of(), null, null, 0));
    assertThat(issuesOf(Extractor.of(Review.class), "{" + rest + ",'id':7}"))
        .containsExactly("id: is not a field of the schema; remove it");
  }

  @Test
  void aDefaultValueThatJacksonAppliesDrawsNoWarning() {
    record Page(
        @Schema(defaultValue = "20") @JsonProperty(defaultValue = "20") @Nullable Integer size) {}

    assertThat(Extractor.of(Page.class).warnings()).noneMatch(each -> each.startsWith("Page."));
    assertThat(accepted(Extractor.of(Page.class), "{}").size()).isEqualTo(20);
  }

  interface Scored {
    @Schema(maximum = "5")
    int getStars();
  }

  static final class Hotel implements Scored {
    private int stars;

    @Override
    public int getStars() {
      return stars;
    }

    @Schema(minimum = "1")
    public void setStars(int stars) {
      this.stars = stars;
    }
  }

  @Test
  void annotationsOnASetterAndOnAnInterfaceApply() {
    assertThat(issuesOf(Extractor.of(Hotel.class), "{'stars':6}")).hasSize(1);
    assertThat(issuesOf(Extractor.of(Hotel.class), "{'stars':0}")).hasSize(1);
  }

  record Misused(
      @Schema(minimum = "1") String text,
      @Schema(maximum = "many") int number,
      @Schema(pattern = "dd/MM/yyyy") String written,
      @Schema(pattern = "\\d{8}") LocalDate date,
      @Schema(pattern = "(") String open,
      @Schema(allowableValues = "a, b") String joined,
      @Schema(allowableValues = "small") Size size,
      @Schema(not = String.class) String other,
      @Schema(format = "iban") String account,
      @Schema(nullable = true) int count,
      @Parameter(schema = @Schema(minimum = "5")) int page,
      @Schema(hidden = true) @NotNull String id,
      @ArraySchema(schema = @Schema(maxLength = 1)) String single) {}

  @Test
  void aRuleThatCannotBeAppliedDrawsAWarningAndRejectsNothing() {
    Extractor<Misused> misused = Extractor.of(Misused.class);

    assertThat(misused.warnings())
        .filteredOn(warning -> warning.startsWith("Misused."))
        .contains("Misused.text has @Schema(minimum), which is not applied: this is no number")
        .map(warning -> warning.split("[. ]", -1)[1])
        .containsExactlyElementsOf(schemaOf(misused).get("properties")::fieldNames);
    assertThat(
            accepted(
                    misused,
                    "{'text':'','number':1,'written':'04/03/2026','date':'2026-03-04','open':'',"
                        + "'joined':'a','size':'LARGE','other':'','account':'','count':1,'id':'i',"
                        + "'page':1,'single':'ab'}")
                .id())
        .isEqualTo("i");
  }

  record Tree(@Schema(description = "Below", nullable = true) Tree child) {}

  @Test
  void aTypeThatEndsOnlyBySwaggersWordIsRead() {
    assertThat(accepted(Extractor.of(Tree.class), "{'child':{}}"))
        .isEqualTo(new Tree(new Tree(null)));
  }

  record Order(
      @Schema(pattern = "^(?:P-)\\d+$") String number,
      @Schema(nullable = true) String buyer,
      @ArraySchema(minItems = 2, schema = @Schema(maximum = "100")) List<Integer> scores) {}

  private static final Extractor<Order> ORDERS = Extractor.of(Order.class);
  private static final Order ORDER = new Order("P-1", null, List.of(7, 8));

  @ParameterizedTest
  @EnumSource(Dialect.class)
  void aRuleIsRepairedInEveryDialect(Dialect dialect) {
    String good = ORDERS.toJson(ORDER);
    FakeProvider fake =
        FakeProvider.replying(good.replace("8", "900"), good)
            .offering(Capabilities.of("model", Mode.STRICT_SCHEMA).withDialect(dialect));

    assertThat(ORDERS.withExample("text", ORDER).withProvider(fake).extract("text").orElseThrow())
        .isEqualTo(ORDER);
    assertThat(fake.requests().get(1).messages().get(2).text()).contains("at most 100");
    if (dialect == Dialect.LOCAL) {
      assertThat(fake.requests().get(0).schema()).doesNotContain("\"pattern\"").contains("P-");
    }
  }

  @Test
  void groundingEmptiesANullableValue() {
    FakeProvider fake = FakeProvider.replying(json("{'number':'P-1','buyer':'Bo','scores':[7,8]}"));

    assertThat(ORDERS.withGrounding().withProvider(fake).extract("P-1: 7, 8").orElseThrow())
        .isEqualTo(ORDER);
  }

  @Test
  void aStreamShowsNoElementThatBreaksARule() {
    FakeProvider fake =
        FakeProvider.replying()
            .thenStream(json("{'number':'P-1','scores':[7,900,"), "8]}")
            .thenReply(ORDERS.toJson(ORDER));
    List<Object> shown = new ArrayList<>();

    try (var stream = ORDERS.withProvider(fake).stream("text")) {
      for (StreamEvent event : stream) {
        if (event instanceof StreamEvent.Element element) {
          shown.add(element.value());
        }
      }
    }

    assertThat(shown).endsWith(7, 8).doesNotContain(900);
  }

  @Test
  void theSizeOfAListIsJudgedOnceThePartsAreMerged() {
    String filler = "Nothing else of note is said here. ".repeat(4);
    Extraction<Order> result =
        ORDERS
            .withPartLength(200)
            .withMaxConcurrentParts(1)
            .withProvider(
                FakeProvider.replying(
                    json("{'number':'P-1','scores':[7]}"), json("{'number':null,'scores':[8]}")))
            .extract("P-1 scores 7. " + filler + "\n\n" + filler + "Then 8.");

    assertThat(result.orElseThrow()).isEqualTo(ORDER);
  }
}
