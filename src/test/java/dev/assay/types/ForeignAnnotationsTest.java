package dev.assay.types;

import static dev.assay.support.Results.accepted;
import static dev.assay.support.Results.issuesOf;
import static dev.assay.support.Results.schemaOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extractor;
import dev.langchain4j.model.output.structured.Description;
import jakarta.validation.constraints.Positive;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.springframework.ai.tool.annotation.ToolParam;
import tools.jackson.databind.EnumNamingStrategies;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.annotation.EnumNaming;
import tools.jackson.databind.annotation.JsonDeserialize;
import tools.jackson.databind.annotation.JsonNaming;
import tools.jackson.databind.annotation.JsonPOJOBuilder;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.util.StdConverter;

/** Jackson 3's, Spring AI's and LangChain4j's annotations. */
@SuppressWarnings({"UnusedMethod", "UnusedVariable"})
class ForeignAnnotationsTest {
  @EnumNaming(EnumNamingStrategies.LowerCamelCaseStrategy.class)
  enum State {
    PART_PAID
  }

  static final class Shouting extends PropertyNamingStrategies.NamingBase {
    private static final long serialVersionUID = 1L;

    @Override
    public String translate(String name) {
      return name.toUpperCase(Locale.ROOT) + "!";
    }
  }

  @JsonNaming(Shouting.class)
  record Sender(String name) {}

  @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
  record Order(@Positive int itemCount, State paymentState, Sender sentBy) {}

  @Test
  void theNamesAreThoseThatJackson3Writes() {
    Order order = new Order(2, State.PART_PAID, new Sender("Ada"));
    String written = new JsonMapper().writeValueAsString(order);
    Extractor<Order> orders = Extractor.of(Order.class);

    assertThat(orders.toJson(order)).isEqualTo(written).contains("item_count", "partPaid", "NAME!");
    assertThat(accepted(orders, written)).isEqualTo(order);
    assertThat(issuesOf(orders, written.replace('2', '0')))
        .containsExactly("item_count: must be greater than 0");
    assertThat(orders.warnings()).noneMatch(warning -> warning.contains("Jackson"));
  }

  @JsonDeserialize(builder = Parcel.Builder.class)
  static final class Parcel {
    final int grams;

    private Parcel(int grams) {
      this.grams = grams;
    }

    @JsonPOJOBuilder(withPrefix = "set", buildMethodName = "create")
    static final class Builder {
      private int weight;

      public Builder setGrams(int grams) {
        weight = grams;
        return this;
      }

      public Parcel create() {
        return new Parcel(weight);
      }
    }
  }

  @Test
  void aBuilderOfJackson3Builds() {
    assertThat(accepted(Extractor.of(Parcel.class), "{'grams':5}").grams).isEqualTo(5);
  }

  static final class Trim extends StdConverter<String, String> {
    @Override
    public String convert(String text) {
      return text.strip();
    }
  }

  @Test
  void codeThatOnlyJackson3CanRunDrawsAWarning() {
    record Note(@JsonDeserialize(converter = Trim.class) String text) {}

    assertThat(Extractor.of(Note.class).warnings().get(0))
        .startsWith("Note.text has Jackson 3's @JsonDeserialize(converter), which is not applied");
  }

  @Test
  void kotlinMetadataThatAShrinkerHasEmptiedIsNamed() {
    @kotlin.Metadata
    record Shrunk(String name) {}

    assertThat(Extractor.of(Shrunk.class).warnings().get(0))
        .contains("Shrunk has Kotlin metadata that cannot be read", "keep @kotlin.Metadata");
  }

  @Test
  void theFrameworksDescriptionsAreShown() {
    @Description("A person")
    record Person(
        @Description({"The name,", "in full"}) String name,
        @ToolParam(description = "Where they live", required = false) String city,
        @Description("Theirs") @JsonPropertyDescription("Jackson's") int age) {}
    JsonNode schema = schemaOf(Extractor.of(Person.class));

    assertThat(schema.findValuesAsText("description"))
        .containsExactly("A person", "The name, in full", "Where they live", "Jackson's");
    assertThat(accepted(Extractor.of(Person.class), "{'name':'Ada','age':36}"))
        .isEqualTo(new Person("Ada", null, 36));
  }
}
