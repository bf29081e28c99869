package dev.assay.types;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extractor;
import dev.assay.TypeToken;
import dev.assay.support.Part;
import dev.assay.support.Zoo;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Past;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.math.BigDecimal;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A type that cannot work fails in {@code of}, with the chain of fields and a remedy. */
@SuppressWarnings({"rawtypes", "ArrayRecordComponent", "UnusedMethod", "UnusedVariable"})
class RefusalsTest {
  record Line(Object extra) {}

  record Order(List<Line> lines) {}

  record RawList(List rows) {}

  record Legacy(Map<String, Date> seen) {}

  record Numbered(Map<Integer, String> names) {}

  record Untyped(JsonNode anything) {}

  interface Open {}

  record Abstract(Open shape) {}

  record Endless(Endless next) {}

  record Growing<T>(List<Growing<List<T>>> more) {}

  record Grows(Growing<String> start) {}

  record NoGetter(int a) {
    @AssertTrue
    boolean valid() {
      return a > 0;
    }
  }

  record WrongType(@Size(max = 3) int count) {}

  record WrongElement(List<@Past String> dates) {}

  record SizedOptional(@Size(max = 3) Optional<String> note) {}

  record InArray(List<@NotBlank String[]> rows) {}

  record BadPattern(@Pattern(regexp = "(") String code) {}

  record BadBound(@DecimalMin("ten") BigDecimal price) {}

  record BadDefault(@JsonProperty(defaultValue = "0") Optional<@Min(1) Integer> copies) {}

  record Flattened(@JsonUnwrapped Part part) {}

  record Twice(@JsonProperty("a") String first, @JsonProperty("a") String second) {}

  record Old(@javax.validation.constraints.NotNull String name) {}

  record OldElement(List<Old> all) {}

  static final class OnParameter {
    @JsonCreator
    OnParameter(@JsonProperty("n") @Min(1) int n) {}
  }

  static final class NoCreator {
    NoCreator(int a, int b) {}
  }

  @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
  sealed interface Clash {}

  record Sleeper(String type) implements Clash {}

  static Stream<Arguments> refusals() {
    return Stream.of(
        arguments(Order.class, "Order.lines[].extra is an Object", "use a record"),
        arguments(Zoo.Page.class, "Page is the raw type", "TypeToken"),
        arguments(List.class, "List[] is an Object or an open type argument", "TypeToken"),
        arguments(RawList.class, "RawList.rows[] is an Object", "use a record"),
        arguments(Optional.class, "Optional is optional as a whole", "withAbstention"),
        arguments(Legacy.class, "Legacy.seen{} is a java.util.Date", "LocalDate"),
        arguments(Numbered.class, "Numbered.names{key} is Integer", "String or enum keys"),
        arguments(Untyped.class, "Untyped.anything is a com.fasterxml", "use a record"),
        arguments(Abstract.class, "Abstract.shape is the abstract type Open", "seal it"),
        arguments(Endless.class, "Endless must always hold another", "Optional"),
        arguments(Grows.class, "Grows.start.more[].more[]", "larger type argument"),
        arguments(NoGetter.class, "NoGetter.valid() is no getter", "isX()"),
        arguments(
            WrongType.class, "WrongType.count has @Size, which cannot check", "change the type"),
        arguments(WrongElement.class, "WrongElement.dates[] has @Past", "change the type"),
        arguments(SizedOptional.class, "SizedOptional.note has @Size", "Optional<@Size"),
        arguments(InArray.class, "InArray.rows", "List"),
        arguments(BadPattern.class, "BadPattern.code has a @Pattern that cannot work", "correct"),
        arguments(BadBound.class, "BadBound.price has a @DecimalMin that cannot work", "correct"),
        arguments(
            BadDefault.class, "BadDefault.copies has the defaultValue 0", "correct the default"),
        arguments(Flattened.class, "Flattened.part has @JsonUnwrapped", "remove it"),
        arguments(Twice.class, "Twice has", "Jackson rejects"),
        arguments(
            OldElement.class, "OldElement.all[].name has @javax.validation", "jakarta.validation"),
        arguments(OnParameter.class, "OnParameter.n has @Min on a parameter", "field"),
        arguments(NoCreator.class, "NoCreator has no constructor", "@JsonCreator"),
        arguments(Clash.class, "Clash uses \"type\" both as its tag", "another property"));
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void namesTheChainAndARemedy(Class<?> type, String start, String remedy) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Extractor.of(type))
        .withMessageStartingWith(start)
        .withMessageContaining(remedy);
  }

  @Test
  void aConstraintInATypeTokenIsNotSkippedInSilence() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Extractor.of(new TypeToken<List<@NotBlank String>>() {}))
        .withMessageContaining("declare it on a component");
  }
}
