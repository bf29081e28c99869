package dev.assay.types;

import static dev.assay.support.Results.accepted;
import static dev.assay.support.Results.schemaOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIgnoreType;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.assay.Extractor;
import dev.assay.TypeToken;
import dev.assay.support.Part;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Which members and variants a type has, and what they hold. */
@SuppressWarnings({"UnusedMethod", "UnusedVariable", "UnusedTypeParameter"})
class MembersTest {
  @JsonIgnoreType
  record Audit(String user) {}

  @Test
  void jacksonsAnnotationsOnAClassChooseAndOrderItsMembers() {
    @JsonPropertyOrder(alphabetic = true)
    @JsonIncludeProperties({"name", "city", "audit"})
    record Vendor(String name, String secret, Audit audit, String city) {}

    assertThat(schemaOf(Extractor.of(Vendor.class)).get("properties").fieldNames())
        .toIterable()
        .containsExactly("city", "name");
  }

  static final class Basket {
    private @Nullable List<String> tags = List.of("new");

    public void setTags(List<String> tags) {
      this.tags = List.copyOf(tags);
    }
  }

  @Test
  void aBeanKeepsTheInitialValueOfWhatIsLeftEmpty() {
    assertThat(accepted(Extractor.of(Basket.class), "{}").tags).containsExactly("new");
    assertThat(accepted(Extractor.of(Basket.class), "{'tags':null}").tags).containsExactly("new");
  }

  static final class Memo {
    private String note = "";

    public void setNote(Optional<String> note) {
      this.note = note.orElse("");
    }
  }

  @Test
  void aPropertyThatIsKeptAsAnotherTypeIsNamedWhenItCannotBeWritten() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Extractor.of(Memo.class).toJson(new Memo()))
        .withMessageStartingWith("Memo.note cannot be written");
  }

  sealed interface Answer<T> {}

  record Count(int value) implements Answer<Integer> {}

  record Word(String value) implements Answer<String> {}

  record Unknown<T>() implements Answer<T> {}

  @Test
  void aGenericSealedTypeHasOnlyTheVariantsThatFitItsArguments() {
    assertThat(schemaOf(Extractor.of(new TypeToken<Answer<String>>() {})).findValuesAsText("const"))
        .containsExactly("Word", "Unknown");
    assertThat(schemaOf(Extractor.of(new TypeToken<Answer<?>>() {})).findValuesAsText("const"))
        .containsExactly("Count", "Word", "Unknown");
  }

  static final class BlankIsEmpty extends StdConverter<String, Optional<String>> {
    @Override
    public Optional<String> convert(String text) {
      return Optional.of(text).filter(given -> !given.isBlank());
    }
  }

  @Test
  void anAnnotationThatWouldGiveAWrongValueIsRefused() {
    record Form(@JsonDeserialize(converter = BlankIsEmpty.class) Optional<String> note) {}
    record Order(@JsonIgnoreProperties("qty") Part part) {}

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Extractor.of(Form.class))
        .withMessageStartingWith("Form.note is an optional with a custom deserializer");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Extractor.of(Order.class))
        .withMessageStartingWith("Order.part has @JsonIgnoreProperties");
  }
}
