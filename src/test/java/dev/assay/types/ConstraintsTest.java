package dev.assay.types;

import static dev.assay.support.Results.accepted;
import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.issuesOf;
import static dev.assay.support.Results.json;
import static dev.assay.support.Results.once;
import static dev.assay.support.Results.schemaOf;
import static dev.assay.support.Results.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Issue;
import dev.assay.TypeOptions;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.ConstraintValidatorFactory;
import jakarta.validation.Payload;
import jakarta.validation.Valid;
import jakarta.validation.Validation;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Digits;
import jakarta.validation.constraints.FutureOrPresent;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Negative;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Past;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import jakarta.validation.groups.ConvertGroup;
import jakarta.validation.groups.Default;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.hibernate.validator.constraints.LuhnCheck;
import org.hibernate.validator.constraints.UniqueElements;
import org.hibernate.validator.constraints.time.DurationMax;
import org.hibernate.validator.messageinterpolation.ParameterMessageInterpolator;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ConstraintsTest {
  record InWords(
      @Past LocalDate born,
      @FutureOrPresent LocalDate due,
      @Digits(integer = 2, fraction = 1) BigDecimal rate,
      @DecimalMin(value = "1.5", inclusive = false) String floor,
      @DurationMax(hours = 1, minutes = 30) Duration lasts,
      @LuhnCheck String card,
      @org.hibernate.validator.constraints.URL String link,
      @Pattern(regexp = "[a-z]+", flags = Pattern.Flag.CASE_INSENSITIVE) String word,
      @Pattern(regexp = "\\p{Lu}+") String shout,
      @Max(value = 1, message = "${validatedValue} is over {value} item${value > 1 ? 's' : ''}")
          int count) {}

  @Test
  void whatASchemaCannotSayGoesIntoTheDescription() {
    assertThat(schemaOf(Extractor.of(InWords.class)).findValuesAsText("description"))
        .containsExactly(
            "Must be a past date.",
            "Must be a date in the present or in the future.",
            "Must have at most 2 digits before the decimal point and 1 after it.",
            "Must be greater than 1.5.",
            "Must be shorter than or equal to PT1H30M.",
            "A wrong value is rejected with: the check digit for the value is invalid, Luhn Modulo"
                + " 10 checksum failed.",
            "Must be a valid URL.",
            "Must match the Java regular expression \"[a-z]+\" with CASE_INSENSITIVE.",
            "Must match the Java regular expression \"\\\\p{Lu}+\".");
  }

  @Test
  void schemasAndMessagesAreTheSameInEveryLocaleWithNoTemplateLeftRaw() {
    String reply =
        "{'born':'2999-01-01','due':'1999-01-01','rate':1.25,'floor':'1.5','lasts':'PT2H','card':'12','link':'x','word':'1','shout':'a','count':2}";
    Extractor<InWords> here = Extractor.of(InWords.class);
    List<String> expected = issuesOf(here, reply);
    Locale usual = Locale.getDefault();
    try {
      for (String tag : List.of("de-DE", "tr-TR", "ar-EG")) {
        Locale.setDefault(Locale.forLanguageTag(tag));
        Extractor<InWords> afresh =
            Extractor.of(InWords.class, TypeOptions.defaults().withGroups(Default.class));

        assertThat(afresh.jsonSchema()).isEqualTo(here.jsonSchema());
        assertThat(issuesOf(afresh, reply)).isEqualTo(expected);
      }
    } finally {
      Locale.setDefault(usual);
    }
    assertThat(expected)
        .hasSize(10)
        .contains(
            "floor: must be greater than 1.5",
            "count: 2 is over 1 item",
            "born: must be a past date")
        .noneMatch(message -> message.contains("${"));
  }

  @Test
  void severalConstraintsGiveTheTightestBounds() {
    record Tight(
        @Min(1) @DecimalMin("2.5") @Max(9) @Negative(groups = Strict.class) int count,
        @NotEmpty @Size(min = 2) @UniqueElements List<String> tags) {}

    assertThat(schemaOf(Extractor.of(Tight.class)).get("properties"))
        .isEqualTo(
            tree(
                json(
                    "{'count':{'type':'integer','minimum':3,'maximum':9},'tags':{'type':'array','items':{'type':'string'},'minItems':2,'uniqueItems':true}}")));
  }

  @Test
  void elementsAndNestedRecordsAreJudgedOnceWithOrWithoutValid() {
    record Depot(
        Set<@Size(max = 1) String> codes,
        Map<@Size(max = 1) String, List<@Min(1) Integer>> bins,
        Optional<@Size(max = 1) String> note,
        @Valid Part first,
        List<@Valid Part> rest,
        Optional<Part> spare) {}
    String bad = Part.BAD;

    assertThat(
            errorOf(
                    once(
                        Extractor.of(Depot.class),
                        json(
                            "{'codes':['a','bb'],'bins':{'cc':[1,0]},'note':'dd','first':"
                                + bad
                                + ",'rest':["
                                + bad
                                + "],'spare':"
                                + bad
                                + "}")))
                .issues())
        .extracting(Issue::path, Issue::code)
        .containsExactlyInAnyOrder(
            tuple("codes[1]", "Size"),
            tuple("bins.cc", "Size"),
            tuple("bins.cc[1]", "Min"),
            tuple("note", "Size"),
            tuple("first.qty", "Min"),
            tuple("rest[0].qty", "Min"),
            tuple("spare.qty", "Min"));
  }

  @Test
  void aComponentNamedLikeAGetterIsJudgedOnce() {
    record Consent(@AssertTrue boolean isGiven) {}

    assertThat(issuesOf(Extractor.of(Consent.class), "{'isGiven':false}"))
        .containsExactly("isGiven: must be true");
  }

  @Test
  void aRuleOverSeveralFieldsIsToldToTheModelAndMayRelyOnTheirOwnRules() {
    record Queue(@NotEmpty List<Integer> places) {
      @AssertTrue
      boolean isLedByOne() {
        return places.get(0) == 1;
      }
    }
    Extractor<Queue> queues = Extractor.of(Queue.class);

    assertThat(schemaOf(queues).get("description").asText()).isEqualTo("ledByOne must be true.");
    assertThat(issuesOf(queues, "{'places':[2]}")).containsExactly("ledByOne must be true");
    assertThat(issuesOf(queues, "{'places':[]}")).containsExactly("places: must not be empty");
  }

  @Constraint(validatedBy = {})
  @Retention(RetentionPolicy.RUNTIME)
  @Size(min = 5, max = 5)
  @Pattern(regexp = "\\d+")
  @interface Postcode {
    String message() default "must be a postcode";

    Class<?>[] groups() default {};

    Class<? extends Payload>[] payload() default {};
  }

  @Test
  void aComposedConstraintIsItsParts() {
    record Address(@Postcode String code) {}
    Extractor<Address> addresses = Extractor.of(Address.class);

    assertThat(schemaOf(addresses).at("/properties/code"))
        .isEqualTo(
            tree(json("{'type':'string','pattern':'^([0-9]+)$','minLength':5,'maxLength':5}")));
    assertThat(issuesOf(addresses, "{'code':'x'}")).hasSize(2);
  }

  @Constraint(validatedBy = StockedValidator.class)
  @Retention(RetentionPolicy.RUNTIME)
  @interface Stocked {
    String message() default "must be in stock";

    Class<?>[] groups() default {};

    Class<? extends Payload>[] payload() default {};
  }

  @Stocked
  record Pick(@JsonProperty("item_name") String itemName) {}

  record StockedValidator(Predicate<String> warehouse)
      implements ConstraintValidator<Stocked, Pick> {
    @Override
    public boolean isValid(Pick pick, ConstraintValidatorContext context) {
      context.disableDefaultConstraintViolation();
      context
          .buildConstraintViolationWithTemplate(context.getDefaultConstraintMessageTemplate())
          .addPropertyNode("itemName")
          .addConstraintViolation();
      return warehouse.test(pick.itemName());
    }
  }

  private static Extractor<Pick> picksFrom(Predicate<String> warehouse) {
    var configuration =
        Validation.byDefaultProvider()
            .configure()
            .messageInterpolator(new ParameterMessageInterpolator());
    ConstraintValidatorFactory injector =
        new ConstraintValidatorFactory() {
          @Override
          public <T extends ConstraintValidator<?, ?>> T getInstance(Class<T> type) {
            return type.cast(new StockedValidator(warehouse));
          }

          @Override
          public void releaseInstance(ConstraintValidator<?, ?> instance) {}
        };
    return Extractor.of(
        Pick.class,
        TypeOptions.defaults()
            .withValidatorFactory(
                configuration.constraintValidatorFactory(injector).buildValidatorFactory()));
  }

  @Test
  void anInjectedValidatorOnAClassReportsInWireNames() {
    Extractor<Pick> picks = picksFrom("hinge"::equals);

    assertThat(schemaOf(picks).get("description").asText()).isEqualTo("Must be in stock.");
    assertThat(accepted(picks, "{'item_name':'hinge'}")).isEqualTo(new Pick("hinge"));
    assertThat(issuesOf(picks, "{'item_name':'latch'}"))
        .containsExactly("item_name: must be in stock");
  }

  @Test
  void aValidatorThatThrowsIsNotRepaired() {
    RuntimeException outage = new IllegalStateException("database is down");

    ExtractionError error =
        errorOf(
            picksFrom(
                    name -> {
                      throw outage;
                    })
                .withProvider(FakeProvider.replying(json("{'item_name':'hinge'}")))
                .extract("a hinge"));

    assertThat(error.kind()).isEqualTo(ExtractionError.Kind.CHECK_FAILED);
    assertThat(error.cause()).containsSame(outage);
  }

  interface Strict {}

  @SuppressWarnings("MultipleNullnessAnnotations") // It is required in one group alone.
  record Draft(@NotNull(groups = Strict.class) @Nullable String title, @Min(1) int pages) {}

  @Test
  void groupsChooseTheRulesOfBothSchemaAndValue() {
    Extractor<Draft> strict =
        Extractor.of(Draft.class, TypeOptions.defaults().withGroups(Strict.class));

    assertThat(issuesOf(Extractor.of(Draft.class), "{'pages':0}"))
        .containsExactly("pages: must be greater than or equal to 1");
    assertThat(issuesOf(strict, "{'pages':0}")).containsExactly("title: is required but missing");
    assertThat(strict.jsonSchema()).doesNotContain("minimum");
  }

  @Test
  void aConvertedGroupAppliesBelowThatMemberAlone() {
    record Book(
        Draft first,
        @Valid @ConvertGroup(from = Default.class, to = Strict.class) List<Draft> finals) {}

    assertThat(issuesOf(Extractor.of(Book.class), "{'first':{'pages':1},'finals':[{'pages':0}]}"))
        .containsExactly("finals[0].title: is required but missing");
  }
}
