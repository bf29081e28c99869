package dev.assay.support;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import dev.assay.Extractor;
import dev.assay.TypeToken;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NegativeOrZero;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Currency;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.hibernate.validator.constraints.Length;
import org.hibernate.validator.constraints.Range;
import org.jspecify.annotations.Nullable;

/** A wide set of types whose rules JSON Schema can say, for tests that run over all of them. */
public final class Zoo {
  private Zoo() {}

  public enum Term {
    @JsonProperty("net-30")
    @JsonPropertyDescription("Due in thirty days")
    NET30,
    PREPAID
  }

  public enum Priority {
    LOW(1),
    HIGH(9);

    @JsonValue final int rank;

    Priority(int rank) {
      this.rank = rank;
    }
  }

  public record Primitives(
      boolean flag,
      byte tiny,
      short small,
      int number,
      long large,
      float rough,
      double fine,
      char letter) {}

  public record Numbers(
      BigDecimal exact,
      BigInteger huge,
      @Nullable Integer boxed,
      OptionalInt count,
      OptionalLong size,
      OptionalDouble ratio) {}

  public record Times(
      LocalDate date,
      LocalTime time,
      LocalDateTime local,
      Instant instant,
      OffsetDateTime offset,
      OffsetTime clock,
      ZonedDateTime zoned,
      Duration duration,
      Period period,
      Year year,
      YearMonth month,
      MonthDay day,
      ZoneId zone,
      ZoneOffset shift,
      DayOfWeek weekday,
      Month season) {}

  public record Identifiers(UUID id, URI link, Currency currency, Locale locale) {}

  public record Bounded(
      @Min(1) @Max(5) int stars,
      @DecimalMin(value = "0.5", inclusive = false) @DecimalMax("99.5") BigDecimal weight,
      @Positive long count,
      @NegativeOrZero double loss,
      @Range(min = 10, max = 20) int middle,
      @AssertTrue boolean agreed,
      @Min(2) OptionalInt floors) {}

  public record Texts(
      @NotBlank String name,
      @Size(min = 2, max = 8) String code,
      @Size(max = 4000) String body,
      @Pattern(regexp = "INV-\\d{4}") String number,
      @NotBlank @Pattern(regexp = "(?:[A-Z]{3}|\\w+-\\d+)") String reference,
      @Email String email,
      Optional<@Length(max = 5) String> note) {}

  @SuppressWarnings("ArrayRecordComponent")
  public record Containers(
      @Size(min = 1, max = 3) List<@NotBlank String> tags,
      Set<Term> terms,
      int[] counts,
      Part[] parts,
      List<List<@Min(0) Integer>> grid,
      List<@Nullable String> gaps,
      @Nullable List<Part> spares) {}

  public record Maps(
      Map<String, @Min(0) Integer> bins,
      Map<Term, List<Part>> byTerm,
      @NotEmpty Map<@Size(max = 6) String, Optional<Part>> slots,
      Optional<Map<String, Map<String, Boolean>>> nested) {}

  public record Memo(
      String subject,
      Optional<Term> term,
      Optional<Part> part,
      Priority priority,
      @JsonProperty(defaultValue = "3") Optional<Integer> copies) {}

  @JsonClassDescription("A place on the map")
  public record Place(String city, @Nullable String country) {}

  public record Move(
      @JsonPropertyDescription("Where it starts") Place from,
      @JsonPropertyDescription("Where it ends") Place to) {}

  @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
  public record Renamed(
      @JsonProperty("po no") @NotBlank String poNo, String shipTo, @JsonIgnore String internal) {}

  public record Sku(@JsonValue @Pattern(regexp = "[A-Z]{3}") String code) {}

  public record Shelf(Sku sku, Map<Sku, Integer> stock, Set<Sku> others) {}

  public record Page<T>(List<T> rows, Optional<T> next) {}

  public record Paged(Page<Part> parts, Page<List<LocalDate>> dates) {}

  public record Tree(String name, List<Tree> children) {}

  public record Chain(int value, @JsonPropertyDescription("The rest") Optional<Chain> next) {}

  public record Forest(
      @JsonPropertyDescription("The oldest") Tree first,
      @JsonPropertyDescription("The youngest") Tree last) {}

  public sealed interface Trip permits Rail, Air, Walk {}

  public record Rail(String type) implements Trip {}

  @JsonClassDescription("By plane")
  public record Air(@NotBlank String flight, Optional<String> seat) implements Trip {}

  public record Walk() implements Trip {}

  public record Journey(List<Trip> legs, Optional<Trip> back) {}

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "op")
  @JsonSubTypes({
    @JsonSubTypes.Type(value = Literal.class, name = "literal"),
    @JsonSubTypes.Type(value = Sum.class, name = "sum")
  })
  public sealed interface Formula {}

  public record Literal(int value) implements Formula {}

  public record Sum(Formula left, Formula right) implements Formula {}

  public static final class Bean {
    @NotBlank private String title;
    private @Nullable List<Part> parts;

    public String getTitle() {
      return title;
    }

    public void setTitle(String title) {
      this.title = title;
    }

    public List<Part> getParts() {
      return parts;
    }

    public void setParts(List<Part> parts) {
      this.parts = parts;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Bean that
          && title.equals(that.title)
          && Objects.equals(parts, that.parts);
    }

    @Override
    public int hashCode() {
      return Objects.hash(title, parts);
    }
  }

  /** An extractor for each type, by a name that a test can show. */
  public static final Map<String, Extractor<?>> TYPES = new LinkedHashMap<>();

  static {
    Stream.of(
            Part.class,
            Primitives.class,
            Numbers.class,
            Times.class,
            Identifiers.class,
            Bounded.class,
            Texts.class,
            Containers.class,
            Maps.class,
            Memo.class,
            Move.class,
            Renamed.class,
            Shelf.class,
            Paged.class,
            Tree.class,
            Chain.class,
            Forest.class,
            Trip.class,
            Journey.class,
            Formula.class,
            Bean.class,
            Term.class,
            Sku.class,
            Integer.class,
            String.class,
            LocalDate.class)
        .forEach(type -> TYPES.put(type.getSimpleName(), Extractor.of(type)));
    TYPES.put("List<Part>", Extractor.listOf(Part.class));
    TYPES.put("List<Tree>", Extractor.listOf(Tree.class));
    TYPES.put("List<String>", Extractor.listOf(String.class));
    TYPES.put("Map<String, Part>", Extractor.of(new TypeToken<Map<String, Part>>() {}));
    TYPES.put("Page<List<Part>>", Extractor.of(new TypeToken<Page<List<Part>>>() {}));
  }
}
