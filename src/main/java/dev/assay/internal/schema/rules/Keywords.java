package dev.assay.internal.schema.rules;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.BooleanNode;
import dev.assay.internal.support.json.Json;
import jakarta.validation.constraints.AssertFalse;
import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Digits;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.Negative;
import jakarta.validation.constraints.NegativeOrZero;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Positive;
import jakarta.validation.constraints.PositiveOrZero;
import jakarta.validation.constraints.Size;
import jakarta.validation.metadata.ConstraintDescriptor;
import java.lang.annotation.Annotation;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.hibernate.validator.constraints.CodePointLength;
import org.hibernate.validator.constraints.Length;
import org.hibernate.validator.constraints.Range;
import org.hibernate.validator.constraints.UUID;
import org.hibernate.validator.constraints.UniqueElements;
import org.jspecify.annotations.Nullable;

/**
 * What each constraint becomes in the schema of one value: keywords if it can, and words if not.
 */
public final class Keywords {
  /** In place of a JSON type, where the value that is judged is not the one that is written. */
  public static final String CONVERTED = "converted";

  private final String jsonType;
  private final Validators validators;

  public Keywords(String jsonType, Validators validators) {
    this.jsonType = jsonType;
    this.validators = validators;
  }

  /**
   * Translates a constraint.
   *
   * @throws IllegalArgumentException if its attributes make no sense
   */
  public List<Keyword> of(ConstraintDescriptor<?> constraint) {
    List<Keyword> exact = exact(constraint.getAnnotation());
    if (exact != null) {
      return exact;
    }
    List<Keyword> keywords = new ArrayList<>();
    List<ConstraintDescriptor<?>> parts = Constraints.parts(constraint);
    parts.forEach(part -> keywords.addAll(of(part)));
    if (parts.isEmpty() || !constraint.getConstraintValidatorClasses().isEmpty()) {
      keywords.add(Keyword.inWords(validators.wordingOf(constraint)));
    }
    return keywords;
  }

  private @Nullable List<Keyword> exact(Annotation constraint) {
    if (constraint instanceof NotNull) {
      return List.of();
    }
    return switch (jsonType) {
      case "string" -> forText(constraint);
      case "integer", "number" -> forNumber(constraint);
      case "array" ->
          constraint instanceof UniqueElements
              ? List.of(new Keyword("uniqueItems", BooleanNode.TRUE))
              : forSize(constraint, "Items");
      case "object" -> forSize(constraint, "Properties");
      case "boolean" -> forBoolean(constraint);
      default -> null;
    };
  }

  private static @Nullable List<Keyword> forText(Annotation constraint) {
    if (constraint instanceof NotBlank) {
      return List.of(Keyword.of("minLength", BigDecimal.ONE), Keyword.of("pattern", "\\S"));
    } else if (constraint instanceof Length length) {
      return between("Length", length.min(), length.max());
    } else if (constraint instanceof CodePointLength length) {
      return between("Length", length.min(), length.max());
    } else if (constraint instanceof Pattern pattern) {
      return List.of(pattern(pattern.regexp(), pattern.flags()));
    } else if (constraint instanceof Email email) {
      Keyword format = Keyword.of("format", "email");
      return email.regexp().equals(".*")
          ? List.of(format)
          : List.of(format, pattern(email.regexp(), email.flags()));
    } else if (constraint instanceof UUID uuid && !uuid.allowEmpty()) {
      return List.of(Keyword.of("format", "uuid"));
    }
    return forSize(constraint, "Length");
  }

  private static Keyword pattern(String regexp, Pattern.Flag[] flags) {
    Optional<String> plain = PlainRegex.of(regexp);
    if (plain.isPresent() && flags.length == 0) {
      return Keyword.of("pattern", plain.get());
    }
    String with =
        flags.length == 0
            ? ""
            : Stream.of(flags).map(Enum::name).collect(joining(", ", " with ", ""));
    return Keyword.inWords("must match the Java regular expression " + Json.quote(regexp) + with);
  }

  private static @Nullable List<Keyword> forSize(Annotation constraint, String unit) {
    if (constraint instanceof Size size) {
      return between(unit, size.min(), size.max());
    }
    return constraint instanceof NotEmpty ? between(unit, 1, Integer.MAX_VALUE) : null;
  }

  private static List<Keyword> between(String unit, int min, int max) {
    if (min < 0 || max < min) {
      throw new IllegalArgumentException("it needs 0 <= min <= max");
    }
    List<Keyword> keywords = new ArrayList<>();
    if (min > 0) {
      keywords.add(Keyword.of("min" + unit, BigDecimal.valueOf(min)));
    }
    if (max < Integer.MAX_VALUE) {
      keywords.add(Keyword.of("max" + unit, BigDecimal.valueOf(max)));
    }
    return keywords;
  }

  private @Nullable List<Keyword> forNumber(Annotation constraint) {
    if (constraint instanceof Min min) {
      return atLeast(BigDecimal.valueOf(min.value()), true);
    } else if (constraint instanceof Max max) {
      return atMost(BigDecimal.valueOf(max.value()), true);
    } else if (constraint instanceof Range range) {
      List<Keyword> upper =
          range.max() == Long.MAX_VALUE ? List.of() : atMost(BigDecimal.valueOf(range.max()), true);
      return Stream.concat(atLeast(BigDecimal.valueOf(range.min()), true).stream(), upper.stream())
          .toList();
    } else if (constraint instanceof DecimalMin min) {
      return atLeast(new BigDecimal(min.value()), min.inclusive());
    } else if (constraint instanceof DecimalMax max) {
      return atMost(new BigDecimal(max.value()), max.inclusive());
    } else if (constraint instanceof Positive || constraint instanceof PositiveOrZero) {
      return atLeast(BigDecimal.ZERO, constraint instanceof PositiveOrZero);
    } else if (constraint instanceof Negative || constraint instanceof NegativeOrZero) {
      return atMost(BigDecimal.ZERO, constraint instanceof NegativeOrZero);
    } else if (constraint instanceof Digits digits) {
      // As multipleOf, the fraction would be judged in binary floating point by most validators.
      return List.of(
          Keyword.inWords(
              "must have at most "
                  + digits.integer()
                  + " digits before the decimal point and "
                  + digits.fraction()
                  + " after it"));
    }
    return null;
  }

  public List<Keyword> atLeast(BigDecimal bound, boolean inclusive) {
    if (jsonType.equals("integer")) {
      return List.of(
          Keyword.of(
              "minimum",
              inclusive
                  ? bound.setScale(0, RoundingMode.CEILING)
                  : bound.setScale(0, RoundingMode.FLOOR).add(BigDecimal.ONE)));
    }
    return List.of(Keyword.of(inclusive ? "minimum" : "exclusiveMinimum", bound));
  }

  public List<Keyword> atMost(BigDecimal bound, boolean inclusive) {
    if (jsonType.equals("integer")) {
      return List.of(
          Keyword.of(
              "maximum",
              inclusive
                  ? bound.setScale(0, RoundingMode.FLOOR)
                  : bound.setScale(0, RoundingMode.CEILING).subtract(BigDecimal.ONE)));
    }
    return List.of(Keyword.of(inclusive ? "maximum" : "exclusiveMaximum", bound));
  }

  private static @Nullable List<Keyword> forBoolean(Annotation constraint) {
    boolean fixed = constraint instanceof AssertTrue || constraint instanceof AssertFalse;
    return fixed
        ? List.of(new Keyword("enum", Json.array().add(constraint instanceof AssertTrue)))
        : null;
  }
}
