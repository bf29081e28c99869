package dev.assay.types;

import static dev.assay.support.Results.accepted;
import static dev.assay.support.Results.issuesOf;
import static dev.assay.support.Results.schemaOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.assay.Extractor;
import dev.assay.TypeOptions;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.GroupSequence;
import jakarta.validation.Payload;
import jakarta.validation.Valid;
import jakarta.validation.constraints.Digits;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.Size;
import jakarta.validation.groups.Default;
import jakarta.validation.valueextraction.Unwrapping;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Wherever a rule is written, it is either checked and shown, or refused in {@code of}. */
@SuppressWarnings({"ArrayRecordComponent", "UnusedMethod", "UnusedVariable"})
class DeclaredRulesTest {
  interface Late {}

  @GroupSequence({Default.class, Late.class})
  interface InOrder {}

  @Test
  void everyStepOfAGroupSequenceReachesTheSchema() {
    record Box(@Min(1) int width, @Min(value = 5, groups = Late.class) int depth) {}
    Extractor<Box> boxes =
        Extractor.of(Box.class, TypeOptions.defaults().withGroups(InOrder.class));

    assertThat(schemaOf(boxes).findValuesAsText("minimum")).containsExactly("1", "5");
    assertThat(issuesOf(boxes, "{'width':1,'depth':4}"))
        .containsExactly("depth: must be greater than or equal to 5");
  }

  @Test
  void anUnwrappingConstraintIsAboutTheContents() {
    record Note(
        @Size(max = 2, payload = Unwrapping.Unwrap.class) Optional<String> title,
        @Size(max = 1, payload = Unwrapping.Unwrap.class) List<String> tags) {}
    Extractor<Note> notes = Extractor.of(Note.class);

    assertThat(schemaOf(notes).findValuesAsText("maxLength")).containsExactly("2", "1");
    assertThat(schemaOf(notes).findValues("maxItems")).isEmpty();
    assertThat(issuesOf(notes, "{'title':'abc','tags':['a','bc']}"))
        .containsExactly(
            "tags[1]: size must be between 0 and 1", "title: size must be between 0 and 2");
  }

  static final class Split extends StdConverter<String, List<String>> {
    @Override
    public List<String> convert(String text) {
      return List.of(text.split(",", -1));
    }
  }

  @Test
  void aConstraintOnAConvertedValueDoesNotBoundWhatIsWritten() {
    record Post(@JsonDeserialize(converter = Split.class) @Size(max = 2) List<String> tags) {}
    Extractor<Post> posts = Extractor.of(Post.class);

    assertThat(schemaOf(posts).at("/properties/tags").fieldNames())
        .toIterable()
        .containsExactly("type", "description");
    assertThat(accepted(posts, "{'tags':'red,green'}").tags()).containsExactly("red", "green");
    assertThat(issuesOf(posts, "{'tags':'a,b,c'}"))
        .containsExactly("tags: size must be between 0 and 2");
  }

  record Weight(@Positive int grams) {}

  record Load(@Valid Weight weight) {}

  @Test
  void aScalarOfTheUsersOwnKeepsItsConstraintsAndThoseThatItCascadesTo() {
    TypeOptions options =
        TypeOptions.defaults()
            .withScalar(Weight.class, "grams", text -> new Weight(Integer.parseInt(text)))
            .withScalar(Load.class, "grams", text -> new Load(new Weight(Integer.parseInt(text))));

    assertThat(issuesOf(Extractor.listOf(Weight.class, options), "['1','-1']"))
        .containsExactly("[1]: must be greater than 0");
    assertThat(issuesOf(Extractor.listOf(Load.class, options), "['1','-1']"))
        .containsExactly("[1]: grams must be greater than 0");
  }

  static final class Link {
    @Size(max = 3)
    private String iD = "";

    private String url = "";

    public void setID(String value) {
      iD = value;
    }

    @NotEmpty
    public String getURL() {
      return url;
    }

    public void setURL(String url) {
      this.url = url;
    }
  }

  @Test
  void aBeanMaySpellAFieldAndItsAccessorsDifferently() {
    Extractor<Link> links = Extractor.of(Link.class);

    assertThat(schemaOf(links).at("/properties/id/maxLength").asInt()).isEqualTo(3);
    assertThat(schemaOf(links).at("/properties/url/minLength").asInt()).isEqualTo(1);
    assertThat(issuesOf(links, "{'id':'abcd','url':''}"))
        .containsExactly("id: size must be between 0 and 3", "url: must not be empty");
  }

  interface Brief {
    @Size(max = 2)
    String name();
  }

  record Looser(@Size(max = 9) String name) implements Brief {}

  record OnConstructor(@Size(max = 9) String name) {
    OnConstructor(@Size(max = 2) String name) {
      this.name = name;
    }
  }

  record OnWildcard(List<? extends @Min(3) Integer> counts) {}

  record Bounded<T extends @NotBlank CharSequence>(T text) {}

  record OnBound(Bounded<String> label) {}

  record BadDigits(@Digits(integer = -1, fraction = 0) BigDecimal price) {}

  @Retention(RetentionPolicy.RUNTIME)
  @Constraint(validatedBy = NeedsRegistry.class)
  @interface Registered {
    String message() default "must be registered";

    Class<?>[] groups() default {};

    Class<? extends Payload>[] payload() default {};
  }

  public record NeedsRegistry(Set<String> names)
      implements ConstraintValidator<Registered, String> {
    @Override
    public boolean isValid(String name, ConstraintValidatorContext context) {
      return names.contains(name);
    }
  }

  record Uninjected(@Registered String vendor) {}

  static Stream<Arguments> refusals() {
    return Stream.of(
        arguments(Looser.class, "Looser.name() is no getter"),
        arguments(OnConstructor.class, "OnConstructor.name has @Size on a parameter"),
        arguments(OnWildcard.class, "OnWildcard.counts has @Min"),
        arguments(OnBound.class, "OnBound.label has a constraint on a bound"),
        arguments(BadDigits.class, "BadDigits.price has a @Digits that cannot work"),
        arguments(
            Uninjected.class, "Uninjected.vendor has @Registered, whose validator cannot be made"));
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void aRuleThatCouldNotBeCheckedIsRefused(Class<?> type, String start) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Extractor.of(type))
        .withMessageStartingWith(start);
  }
}
