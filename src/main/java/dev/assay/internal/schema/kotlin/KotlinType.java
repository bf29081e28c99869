package dev.assay.internal.schema.kotlin;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What Kotlin's source says of one use of a type, and the JVM's signature does not.
 *
 * @param valueClass the type if it is a value class, which the JVM may hold as the value inside
 * @param variable its position among the class's type parameters if it is one, or else -1
 * @param annotations those that were written on it, whether the compiler kept them or not
 */
public record KotlinType(
    boolean isNullable,
    @Nullable Class<?> valueClass,
    int variable,
    List<KotlinType> arguments,
    List<Class<?>> annotations) {
  private static final KotlinType UNKNOWN = new KotlinType(false, null, -1, List.of(), List.of());

  private static final int ARGUMENT = 2;
  private static final int NULLABLE = 3;
  private static final int CLASS_NAME = 6;
  private static final int PARAMETER_ID = 7;
  private static final int PARAMETER_NAME = 9;
  private static final int ANNOTATION = 100;

  private static final int ARGUMENT_TYPE = 2;
  private static final int ANNOTATION_CLASS = 1;
  private static final int VARIABLE_ID = 1;
  private static final int VARIABLE_NAME = 2;

  /** The type in a field of a message, within a class that has these type parameters. */
  static KotlinType in(MetadataMessage holder, int field, List<MetadataMessage> variables) {
    return read(
        holder
            .message(field)
            .orElseThrow(() -> new IllegalArgumentException("it lacks one of its types")),
        variables);
  }

  private static KotlinType read(MetadataMessage type, List<MetadataMessage> variables) {
    int variable = variables.size() - 1;
    while (variable >= 0 && !refersTo(type, variables.get(variable))) {
      variable--;
    }
    return new KotlinType(
        type.flag(NULLABLE, 0),
        type.classes(CLASS_NAME).stream().filter(ValueClass::is).findFirst().orElse(null),
        variable,
        type.messages(ARGUMENT).stream()
            .map(argument -> argument.message(ARGUMENT_TYPE)) // a star has none
            .map(given -> given.isEmpty() ? UNKNOWN : read(given.get(), variables))
            .toList(),
        type.messages(ANNOTATION).stream()
            .flatMap(annotation -> annotation.classes(ANNOTATION_CLASS).stream())
            .toList());
  }

  private static boolean refersTo(MetadataMessage type, MetadataMessage variable) {
    return type.number(PARAMETER_ID, -1) == variable.number(VARIABLE_ID, 0)
        || type.name(PARAMETER_NAME).equals(variable.name(VARIABLE_NAME));
  }

  public KotlinType argument(int index) {
    return index >= 0 && index < arguments.size() ? arguments.get(index) : UNKNOWN;
  }

  /** This type as a member of {@code owner}: a {@code T} is nullable in a {@code Page<String?>}. */
  public KotlinType within(KotlinType owner) {
    KotlinType given = variable < 0 ? this : owner.argument(variable);
    return new KotlinType(
        isNullable || given.isNullable,
        valueClass,
        -1,
        variable < 0
            ? arguments.stream().map(each -> each.within(owner)).toList()
            : given.arguments,
        annotations);
  }

  public boolean hasNullableArgument() {
    return arguments.stream().anyMatch(each -> each.isNullable || each.hasNullableArgument());
  }

  /** The annotations on this type and on its arguments, at any depth. */
  public Stream<Class<?>> allAnnotations() {
    return Stream.concat(
        annotations.stream(), arguments.stream().flatMap(KotlinType::allAnnotations));
  }
}
