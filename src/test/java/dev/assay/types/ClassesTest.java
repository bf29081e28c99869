package dev.assay.types;

import static dev.assay.support.Results.accepted;
import static dev.assay.support.Results.issuesOf;
import static dev.assay.support.Results.schemaOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonValue;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.annotation.JsonPOJOBuilder;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.assay.Extractor;
import dev.assay.TypeOptions;
import dev.assay.support.Javac;
import dev.assay.support.Results;
import dev.assay.support.Zoo;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Positive;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Classes that are no plain records: beans, creators, builders, wrappers and custom readers. */
class ClassesTest {
  static class Base {
    @Min(1)
    public int id;
  }

  static final class Customer extends Base {
    @JsonProperty("full_name")
    @NotBlank
    private String name;

    private Optional<String> email;

    public void setEmail(Optional<String> email) {
      this.email = email;
    }

    public String getGreeting() {
      return "Dear " + name;
    }
  }

  @Test
  void aBeanHasItsSettablePropertiesInDeclaredOrder() {
    Extractor<Customer> customers = Extractor.of(Customer.class);

    assertThat(schemaOf(customers).get("properties").fieldNames())
        .toIterable()
        .containsExactly("id", "full_name", "email");
    assertThat(accepted(customers, "{'id':7,'full_name':'Acme'}"))
        .extracting(c -> c.id, Customer::getGreeting, c -> c.email)
        .containsExactly(7, "Dear Acme", Optional.empty());
    assertThat(issuesOf(customers, "{'id':0,'full_name':''}"))
        .containsExactly("full_name: must not be blank", "id: must be greater than or equal to 1");
  }

  static final class Point {
    @Max(90)
    private int degreesNorth;

    private final boolean north;

    @JsonCreator
    Point(@JsonProperty("degrees_north") int latitude) {
      this.degreesNorth = latitude;
      this.north = latitude > 0;
    }

    public boolean isNorth() {
      return north;
    }

    public int getDegreesNorth() {
      return degreesNorth;
    }
  }

  @Test
  void aCreatorsRenamedParameterKeepsTheConstraintsOfItsField() {
    Extractor<Point> points = Extractor.of(Point.class);

    assertThat(accepted(points, "{'degrees_north':45}").isNorth()).isTrue();
    assertThat(schemaOf(points).at("/properties/degrees_north/maximum").asInt()).isEqualTo(90);
    assertThat(issuesOf(points, "{'degrees_north':91}"))
        .containsExactly("degrees_north: must be less than or equal to 90");
  }

  @Test
  void compilingWithParameterNamesChangesNoSchema(@TempDir Path folder) throws Exception {
    String source =
        """
        import com.fasterxml.jackson.annotation.*;
        class Point {
          @jakarta.validation.constraints.Max(90) private int degreesNorth;
          @JsonCreator Point(@JsonProperty("degrees_north") int latitude) { degreesNorth = latitude; }
          public int getDegreesNorth() { return degreesNorth; }
        }
        """;
    Javac.compile(
        folder,
        Map.of("Point.java", source),
        "-parameters",
        "-cp",
        System.getProperty("java.class.path"));

    try (var loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      assertThat(Extractor.of(loader.loadClass("Point")).jsonSchema())
          .isEqualTo(Extractor.of(Point.class).jsonSchema());
    }
  }

  @JsonDeserialize(builder = Parcel.Builder.class)
  static final class Parcel {
    @Positive final int grams;

    private Parcel(int grams) {
      this.grams = grams;
    }

    @JsonPOJOBuilder(withPrefix = "")
    static final class Builder {
      private int grams;

      public Builder grams(int value) {
        grams = value;
        return this;
      }

      public Parcel build() {
        return new Parcel(grams);
      }
    }
  }

  @Test
  void aBuilderBuilds() {
    assertThat(accepted(Extractor.of(Parcel.class), "{'grams':5}").grams).isEqualTo(5);
    assertThat(issuesOf(Extractor.of(Parcel.class), "{'grams':0}"))
        .containsExactly("grams: must be greater than 0");
  }

  /** What Lombok makes of {@code @Value @Builder @Jacksonized} with a {@code @Singular} list. */
  @JsonDeserialize(builder = Family.Builder.class)
  static final class Family {
    final String name;
    final List<@NotBlank String> children;

    private Family(String name, List<String> children) {
      this.name = name;
      this.children = children;
    }

    @JsonPOJOBuilder(withPrefix = "")
    static final class Builder {
      private String name;
      private final List<String> children = new ArrayList<>();

      public Builder name(String value) {
        name = value;
        return this;
      }

      public Builder child(String child) {
        children.add(child);
        return this;
      }

      public Builder children(Collection<? extends String> more) {
        children.addAll(more);
        return this;
      }

      public Builder clearChildren() {
        children.clear();
        return this;
      }

      public Family build() {
        return new Family(name, List.copyOf(children));
      }
    }
  }

  @Test
  void aBuildersMethodThatAddsOneElementIsNoProperty() {
    Extractor<Family> families = Extractor.of(Family.class);

    assertThat(Results.schemaOf(families).get("properties").fieldNames())
        .toIterable()
        .containsExactly("name", "children");
    assertThat(accepted(families, "{'name':'Roy','children':['Ada']}").children)
        .containsExactly("Ada");
    assertThat(issuesOf(families, "{'name':'Roy','children':[' ']}"))
        .containsExactly("children[0]: must not be blank");
  }

  record Cents(long amount) {
    @JsonCreator
    static Cents parse(BigDecimal units) {
      return new Cents(units.movePointRight(2).longValueExact());
    }

    @JsonValue
    BigDecimal units() {
      return BigDecimal.valueOf(amount, 2);
    }
  }

  @Test
  void aWrapperIsWrittenAsItsValueAndItsRulesAreReportedThere() {
    record Tag(Zoo.Sku sku, Cents price) {}
    Extractor<Tag> tags = Extractor.of(Tag.class);

    assertThat(accepted(tags, "{'sku':'ABC','price':1.25}"))
        .isEqualTo(new Tag(new Zoo.Sku("ABC"), new Cents(125)));
    assertThat(issuesOf(tags, "{'sku':'abc','price':1.255}"))
        .containsExactly("sku: must match \"[A-Z]{3}\"", "price: Rounding necessary");
  }

  record Money(BigDecimal amount, Currency currency) {
    static Money parse(String text) {
      int space = text.indexOf(' ');
      return new Money(
          new BigDecimal(text.substring(0, space)),
          Currency.getInstance(text.substring(space + 1)));
    }
  }

  @Test
  void aScalarOfTheUsersOwnIsParsedFromAString() {
    TypeOptions options =
        TypeOptions.defaults()
            .withScalar(
                Money.class,
                "an amount such as 12.50 EUR",
                Money::parse,
                money -> money.amount() + " " + money.currency());
    Extractor<List<Money>> prices =
        Extractor.listOf(Money.class, options)
            .withExample("five euros", List.of(Money.parse("5 EUR")));

    assertThat(accepted(prices, "['1.50 GBP']")).containsExactly(Money.parse("1.50 GBP"));
    assertThat(issuesOf(prices, "['cheap']"))
        .containsExactly("[0]: expected an amount such as 12.50 EUR, got the string \"cheap\"");
    assertThat(schemaOf(Extractor.listOf(Money.class)).at("/items/type").asText())
        .isEqualTo("object");
  }

  static final class YesNo extends JsonDeserializer<Boolean> {
    @Override
    public Boolean deserialize(JsonParser parser, DeserializationContext context)
        throws IOException {
      return switch (parser.getText()) {
        case "yes" -> true;
        case "no" -> false;
        default -> throw JsonMappingException.from(parser, "must be yes or no");
      };
    }
  }

  static final class Trimmed extends StdConverter<String, String> {
    @Override
    public String convert(String text) {
      return text.strip();
    }
  }

  @Test
  void aCustomDeserializerNeedsItsWireTypeAndAConverterDoesNot() {
    record Form(
        @JsonDeserialize(using = YesNo.class) Boolean signed,
        @JsonDeserialize(converter = Trimmed.class) String name) {}

    Extractor<Form> forms =
        Extractor.of(Form.class, TypeOptions.defaults().withWireType(YesNo.class, String.class));

    assertThat(accepted(forms, "{'signed':'yes','name':' a '}")).isEqualTo(new Form(true, "a"));
    assertThat(issuesOf(forms, "{'signed':'maybe','name':1}"))
        .containsExactly("signed: must be yes or no", "name: expected a string, got 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Extractor.of(Form.class))
        .withMessageContainingAll("Form.signed is read by YesNo", "withWireType");
  }
}
