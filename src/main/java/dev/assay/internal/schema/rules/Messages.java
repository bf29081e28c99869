package dev.assay.internal.schema.rules;

import static java.util.Objects.requireNonNull;

import jakarta.validation.MessageInterpolator;
import jakarta.validation.ValidationException;
import jakarta.validation.metadata.ConstraintDescriptor;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.hibernate.validator.messageinterpolation.ParameterMessageInterpolator;
import org.jspecify.annotations.Nullable;

/** Words constraint messages the same in every locale, with no expression language installed. */
final class Messages extends ParameterMessageInterpolator {
  private static final Pattern BUNDLE_KEY = Pattern.compile("\\{[\\w.-]+}");
  private static final Pattern DURATION_KEY =
      Pattern.compile(
          "\\{org\\.hibernate\\.validator\\.constraints\\.time\\.Duration(Min|Max)\\.message}");

  private final @Nullable MessageInterpolator usersOwn;

  /** The user's interpolator is asked for keys that only it knows, as Spring's does. */
  Messages(@Nullable MessageInterpolator usersOwn) {
    super(Set.of(), Locale.ROOT, false);
    this.usersOwn = usersOwn;
  }

  String describe(ConstraintDescriptor<?> constraint) {
    return interpolate(constraint.getMessageTemplate(), new NoValueYet(constraint));
  }

  @Override
  public String interpolate(String template, Context context) {
    return interpolate(template, context, Locale.ROOT);
  }

  @Override
  public String interpolate(String template, Context context, Locale ignored) {
    Matcher duration = DURATION_KEY.matcher(template);
    if (duration.matches()) {
      return durationBound(
          duration.group(1).equals("Min"), context.getConstraintDescriptor().getAttributes());
    }
    // The root locale, unlike English, never falls back to the bundle of the JVM's own.
    String message = super.interpolate(template, context, Locale.ROOT);
    if (usersOwn != null && BUNDLE_KEY.matcher(message).matches()) {
      message = usersOwn.interpolate(template, context, Locale.ROOT);
    }
    return BUNDLE_KEY.matcher(message).matches()
        ? "must satisfy @"
            + context.getConstraintDescriptor().getAnnotation().annotationType().getSimpleName()
        : message;
  }

  @Override
  protected String interpolate(Context context, Locale locale, String term) {
    if (!term.startsWith("${")) {
      return super.interpolate(context, locale, term);
    }
    Map<String, @Nullable Object> variables =
        new HashMap<>(context.getConstraintDescriptor().getAttributes());
    variables.put("validatedValue", context.getValidatedValue());
    return Expressions.evaluate(term.substring(2, term.length() - 1).strip(), variables);
  }

  /** Hibernate's own message for these is a page of expression language. */
  private static String durationBound(boolean isMinimum, Map<String, Object> attributes) {
    Duration bound = Duration.ZERO;
    for (ChronoUnit unit :
        List.of(
            ChronoUnit.DAYS,
            ChronoUnit.HOURS,
            ChronoUnit.MINUTES,
            ChronoUnit.SECONDS,
            ChronoUnit.MILLIS,
            ChronoUnit.NANOS)) {
      bound =
          bound.plus(
              (Long) requireNonNull(attributes.get(unit.name().toLowerCase(Locale.ROOT))), unit);
    }
    return "must be "
        + (isMinimum ? "longer" : "shorter")
        + " than "
        + (Objects.equals(attributes.get("inclusive"), true) ? "or equal to " : "")
        + bound;
  }

  private record NoValueYet(ConstraintDescriptor<?> constraint)
      implements MessageInterpolator.Context {
    @Override
    public ConstraintDescriptor<?> getConstraintDescriptor() {
      return constraint;
    }

    @Override
    public Object getValidatedValue() {
      return "the value";
    }

    @Override
    public <T> T unwrap(Class<T> type) {
      throw new ValidationException("Not a " + type.getName());
    }
  }
}
