package dev.assay.types;

import static dev.assay.support.Part.GOOD;
import static dev.assay.support.Part.HINGE;
import static dev.assay.support.Results.accepted;
import static dev.assay.support.Results.issuesOf;
import static dev.assay.support.Results.json;
import static dev.assay.support.Results.once;
import static dev.assay.support.Results.schemaOf;
import static dev.assay.support.Results.tree;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Trace;
import dev.assay.TypeToken;
import dev.assay.provider.Provider;
import dev.assay.support.ModelServer;
import dev.assay.support.Part;
import dev.assay.support.Zoo;
import jakarta.validation.constraints.NotBlank;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.util.Currency;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.SortedSet;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What types become in the schema, and that replies are read by the same names. */
class SchemaTest {
  @Test
  void propertiesKeepTheirDeclaredOrderInTheBytesSent() {
    record Triage(String why, @JsonProperty("label") String tag, int confidence) {}

    try (var server = ModelServer.replying(json("{'why':'a','label':'b','confidence':1}"))) {
      Extractor.of(Triage.class).withProvider(server.provider()).extract("a ticket").orElseThrow();

      assertThat(server.requests().get(0).body())
          .containsSubsequence("\"properties\"", "\"why\"", "\"label\"", "\"confidence\"")
          .contains(json("'required':['why','label','confidence']"));
    }
  }

  @Test
  void aDateIsAStringAndMustExist() {
    record Lease(LocalDate start) {}
    Extractor<Lease> leases = Extractor.of(Lease.class);

    assertThat(schemaOf(leases).at("/properties/start"))
        .isEqualTo(tree(json("{'type':'string','format':'date'}")));
    assertThat(accepted(leases, "{'start':'2027-03-09'}").start())
        .isEqualTo(LocalDate.of(2027, 3, 9));
    assertThat(issuesOf(leases, "{'start':'2027-02-30'}"))
        .containsExactly(
            "start: expected a date such as 2026-03-04, got the string \"2027-02-30\"");
  }

  @Test
  void noFormatForcesAnOffsetOrADay() {
    JsonNode properties = schemaOf(Extractor.of(Zoo.Times.class)).get("properties");

    assertThat(properties.properties())
        .filteredOn(property -> property.getValue().has("format"))
        .map(Map.Entry::getKey)
        .containsExactly("date", "instant", "offset", "duration", "period");
  }

  @ParameterizedTest
  @MethodSource("scalars")
  void scalarsAreReadStrictly(Object expected, String good, String bad) {
    Class<?> type = expected instanceof ZoneId ? ZoneId.class : expected.getClass();
    Extractor<?> extractor = Extractor.of(type);

    assertThat((Object) accepted(extractor, "{'value':" + good + "}")).isEqualTo(expected);
    assertThat(issuesOf(extractor, "{'value':" + bad + "}")).hasSize(1);
  }

  static Stream<Arguments> scalars() {
    return Stream.of(
        arguments((byte) 127, "127", "128"),
        arguments(Long.MAX_VALUE, "9223372036854775807", "9223372036854775808"),
        arguments(1000L, "1e3", "1e19"),
        arguments(BigInteger.TEN.pow(30), "1e30", "1.5"),
        arguments(0.1, "0.1", "1e400"),
        arguments(0.1f, "0.1", "1e-60"),
        arguments('é', "'é'", "'🚢'"),
        arguments(
            Instant.parse("2026-03-04T09:15:00Z"),
            "'2026-03-04T10:15:00+01:00'",
            "'2026-03-04T10:15:00'"),
        arguments(
            OffsetDateTime.parse("2026-03-04T10:15+01:00"),
            "'2026-03-04T10:15:00+01:00'",
            "1772615700"),
        arguments(
            LocalDateTime.parse("2026-03-04T10:15"),
            "'2026-03-04T10:15'",
            "'2026-03-04T10:15:00Z'"),
        arguments(LocalDate.of(2026, 3, 4), "'2026-03-04'", "'2026-03-04T00:00:00Z'"),
        arguments(LocalTime.of(23, 59), "'23:59'", "'24:30'"),
        arguments(YearMonth.of(2026, 3), "'2026-03'", "'2026-13'"),
        arguments(Year.of(2026), "2026", "2026.5"),
        arguments(Duration.ofMinutes(90), "'PT1H30M'", "5400"),
        arguments(ZoneId.of("Europe/Paris"), "'Europe/Paris'", "'Europe/Atlantis'"),
        arguments(new UUID(0, 1), "'00000000-0000-0000-0000-000000000001'", "'0-0-0-0-1'"),
        arguments(URI.create("https://example.com/a"), "'https://example.com/a'", "'unknown'"),
        arguments(Currency.getInstance("EUR"), "'EUR'", "'ZZZ'"),
        arguments(Locale.UK, "'en-GB'", "'English'"));
  }

  @Test
  void enumConstantsKeepTheirJsonNamesAndDescriptions() {
    Extractor<List<Zoo.Term>> terms = Extractor.listOf(Zoo.Term.class);

    assertThat(schemaOf(terms).get("items"))
        .isEqualTo(
            tree(
                json(
                    "{'type':'string','enum':['net-30','PREPAID'],'description':'\\'net-30\\': Due"
                        + " in thirty days.'}")));
    assertThat(accepted(terms, "['net-30','PREPAID']"))
        .containsExactly(Zoo.Term.NET30, Zoo.Term.PREPAID);
    assertThat(issuesOf(terms, "['NET30']")).hasSize(1);
  }

  @Test
  void aRenamedNestedFieldHasOneNameEverywhere() {
    record Head(@JsonProperty("po_no") @NotBlank String poNo) {}
    @JsonNaming(PropertyNamingStrategies.KebabCaseStrategy.class)
    record Order(Head orderHead) {}
    Extractor<Order> orders = Extractor.of(Order.class);

    assertThat(schemaOf(orders).at("/properties/order-head/required"))
        .isEqualTo(tree("[\"po_no\"]"));
    assertThat(issuesOf(orders, "{'order-head':{'po_no':''}}"))
        .containsExactly("order-head.po_no: must not be blank");
    assertThat(issuesOf(orders, "{'order-head':{'poNo':'7'}}")).hasSize(2);
  }

  @Test
  void anIgnoredComponentIsNeitherAskedForNorTaken() {
    @JsonIgnoreProperties("seen")
    record Row(
        String name,
        @JsonIgnore int id,
        Optional<String> seen,
        @JsonProperty(access = JsonProperty.Access.READ_ONLY) String shown) {
      @JsonProperty
      String getInitial() {
        return name.substring(0, 1);
      }
    }
    Extractor<Row> rows = Extractor.of(Row.class);

    assertThat(schemaOf(rows).get("properties").fieldNames()).toIterable().containsExactly("name");
    assertThat(accepted(rows, "{'name':'a'}")).isEqualTo(new Row("a", 0, Optional.empty(), null));
    assertThat(issuesOf(rows, "{'name':'a','id':7}"))
        .containsExactly("id: is not a field of the schema; remove it");
  }

  @Test
  void nestedTypeArgumentsGiveRealObjects() {
    Extractor<Zoo.Page<List<Part>>> pages = Extractor.of(new TypeToken<>() {});

    assertThat(schemaOf(pages).at("/properties/rows/items/items/properties/qty/minimum").asInt())
        .isEqualTo(1);
    assertThat(accepted(pages, "{'rows':[[" + GOOD + "]]}").rows())
        .isEqualTo(List.of(List.of(HINGE)));
  }

  @Test
  void anOptionalMayBeAbsentOrNullAndThenTakesItsDefault() {
    record Print(
        Optional<String> title,
        @Nullable String note,
        OptionalInt pages,
        @JsonProperty(defaultValue = "1") Optional<Integer> copies,
        @JsonProperty(defaultValue = "A4") @Nullable String paper) {}

    Extraction<Print> result =
        once(Extractor.of(Print.class), json("{'title':null,'copies':null}"));

    assertThat(result.orElseThrow())
        .isEqualTo(new Print(Optional.empty(), null, OptionalInt.empty(), Optional.of(1), "A4"));
    assertThat(result.trace().defaultsApplied()).containsExactly("copies", "paper");
  }

  static final class Other {
    private Other() {}

    @Retention(RetentionPolicy.RUNTIME)
    @interface Nullable {}
  }

  @Test
  void anyAnnotationNamedNullableCountsAndElementsAreRequiredWithoutOne() {
    record Notes(@Other.Nullable String first, List<String> rest, List<@Nullable String> gaps) {}
    Extractor<Notes> notes = Extractor.of(Notes.class);

    assertThat(accepted(notes, "{'rest':[],'gaps':[null]}").gaps()).containsOnlyNulls();
    assertThat(issuesOf(notes, "{'rest':[null],'gaps':null}"))
        .containsExactly(
            "rest[0]: expected a string, got null", "gaps: expected an array, got null");
  }

  @Test
  void containersAreBuiltAsDeclaredAndLoseNothing() {
    record Bins(
        SortedSet<String> names,
        EnumSet<Zoo.Term> terms,
        Deque<Integer> queue,
        EnumMap<Zoo.Term, Integer> days) {}
    Extractor<Bins> bins = Extractor.of(Bins.class);

    assertThat(
            accepted(
                bins, "{'names':['b','a'],'terms':['PREPAID'],'queue':[2,1],'days':{'net-30':30}}"))
        .hasToString("Bins[names=[a, b], terms=[PREPAID], queue=[2, 1], days={NET30=30}]");
    assertThat(
            issuesOf(
                bins, "{'names':['a','a'],'terms':[],'queue':[],'days':{'PREPAID':0,'prepaid':1}}"))
        .containsExactly(
            "names[1]: repeats an earlier element; give each once",
            "days.prepaid: appears more than once; give it once");
  }

  @Test
  void aSealedInterfaceIsATaggedChoiceWhoseTagAvoidsEveryField() {
    Extractor<Zoo.Trip> trips = Extractor.of(Zoo.Trip.class);

    assertThat(schemaOf(trips).findValuesAsText("const")).containsExactly("Rail", "Air", "Walk");
    assertThat(accepted(trips, "{'kind':'Rail','type':'sleeper'}"))
        .isEqualTo(new Zoo.Rail("sleeper"));
    assertThat(issuesOf(trips, "{'type':'sleeper'}"))
        .containsExactly(
            "kind: is required but missing; give one of [\"Rail\", \"Air\", \"Walk\"]");
    assertThat(issuesOf(trips, "{'kind':'Air','flight':' ','type':'x'}"))
        .hasSize(2)
        .contains("flight: must not be blank");
  }

  @Test
  void aSealedRootIsWrappedForAServerThatNeedsAnObject() {
    try (var server = ModelServer.replying(json("{'value':{'kind':'Walk'}}"))) {
      assertThat(
              Extractor.of(Zoo.Trip.class)
                  .withProvider(server.provider())
                  .extract("on foot")
                  .orElseThrow())
          .isEqualTo(new Zoo.Walk());
      assertThat(server.body(0).at("/response_format/json_schema/schema/properties/value/anyOf"))
          .hasSize(3);
    }
  }

  @JsonTypeInfo(
      use = JsonTypeInfo.Id.NAME,
      include = JsonTypeInfo.As.EXISTING_PROPERTY,
      property = "method")
  sealed interface Payment {}

  @JsonTypeName("card")
  record Card(String last4, String method) implements Payment {}

  sealed interface Offline extends Payment {}

  record Cash() implements Offline {}

  @Test
  void jacksonsTypeAnnotationsNameTheTag() {
    assertThat(
            accepted(
                Extractor.of(Zoo.Formula.class),
                "{'op':'sum','left':{'op':'literal','value':1},'right':{'op':'literal','value':2}}"))
        .isEqualTo(new Zoo.Sum(new Zoo.Literal(1), new Zoo.Literal(2)));
    assertThat(
            accepted(
                Extractor.listOf(Payment.class),
                "[{'method':'card','last4':'4242'},{'method':'Cash'}]"))
        .containsExactly(new Card("4242", "card"), new Cash());
  }

  @Test
  void aSchemaTooLargeForTheServerStepsDownOnceForItselfAlone() {
    String fields =
        IntStream.range(0, 40)
            .mapToObj(n -> "\"f" + n + "\":{\"type\":\"string\"}")
            .collect(joining(","));
    try (var server =
        ModelServer.start(
            ModelServer.error(
                400,
                "Invalid schema for response_format 'result': The compiled grammar is too large"),
            ModelServer.chatToolCalls("{}"),
            ModelServer.chatToolCalls("{}"),
            ModelServer.chat(GOOD))) {
      Provider provider = server.provider();
      Extractor<Object> wide =
          Extractor.ofSchema("{\"type\":\"object\",\"properties\":{" + fields + "}}")
              .withProvider(provider);

      List<Trace> traces =
          List.of(
              wide.extract("a").trace(),
              wide.extract("b").trace(),
              Extractor.of(Part.class).withProvider(provider).extract("c").trace());

      assertThat(traces).extracting(trace -> trace.stepDowns().size()).containsExactly(1, 1, 0);
      assertThat(server.requests()).hasSize(4);
    }
  }

  @Test
  void warningsAdviseWithoutForbidding() {
    record Deep(
        @JsonPropertyDescription("In a place") Zoo.Page<Zoo.Page<Zoo.Page<Part>>> pages,
        Optional<@NotBlank String> note,
        Zoo.Tree tree) {}

    assertThat(Extractor.of(Deep.class).warnings())
        .anyMatch(warning -> warning.startsWith("Deep.note is required after all, since @NotBlank"))
        .anyMatch(warning -> warning.startsWith("No description for pages.rows"))
        .anyMatch(warning -> warning.contains("is nested 5 objects deep"))
        .anyMatch(warning -> warning.contains("ANTHROPIC"));
    assertThat(Extractor.of(Zoo.Term.class).warnings()).isEmpty();
  }
}
