package dev.assay.internal.schema.types;

import static dev.assay.internal.schema.types.ForeignAnnotations.LANGCHAIN4J;
import static dev.assay.internal.schema.types.ForeignAnnotations.SPRING_AI;
import static dev.assay.internal.schema.types.ForeignAnnotations.SWAGGER;

import java.lang.annotation.Annotation;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What Swagger's, Spring AI's and LangChain4j's annotations say of one value, under the names that
 * Swagger's {@code @Schema} has for it.
 *
 * @param elements what {@code @ArraySchema} says of each element
 */
record SchemaHints(List<Hint> own, List<Hint> elements) {
  static final SchemaHints NONE = new SchemaHints(List.of(), List.of());

  /** One attribute, with an array as a list. */
  record Hint(String annotation, String name, Object value) {
    @Override
    public String toString() {
      return "@" + annotation + "(" + name + ")";
    }
  }

  static SchemaHints of(Annotation... annotations) {
    List<Hint> own = new ArrayList<>();
    List<Hint> elements = new ArrayList<>();
    for (Annotation annotation : ForeignAnnotations.among(annotations)) {
      switch (ForeignAnnotations.nameOf(annotation)) {
        case SWAGGER + "Hidden" -> own.add(new Hint("Hidden", "hidden", true));
        case SWAGGER + "media.Schema",
            SWAGGER + "media.ArraySchema",
            SPRING_AI + "tool.annotation.ToolParam",
            LANGCHAIN4J + "model.output.structured.Description",
            LANGCHAIN4J + "agent.tool.P" ->
            collect(annotation, own, elements);
        case SWAGGER + "Parameter",
            SWAGGER + "media.SchemaProperty",
            SWAGGER + "media.SchemaProperties",
            SWAGGER + "media.PatternProperty",
            SWAGGER + "media.PatternProperties" ->
            own.addAll(unreadIn(annotation));
        default -> {}
      }
    }
    return own.isEmpty() && elements.isEmpty()
        ? NONE
        : new SchemaHints(own.stream().distinct().toList(), elements.stream().distinct().toList());
  }

  /** The attributes that hold a schema which is not read. Each draws a warning. */
  private static List<Hint> unreadIn(Annotation annotation) {
    String source = annotation.annotationType().getSimpleName();
    return Stream.of("schema", "array", "value")
        .filter(ForeignAnnotations.attributesOf(annotation)::containsKey)
        .map(name -> new Hint(source, name, true))
        .toList();
  }

  private static void collect(Annotation annotation, List<Hint> own, List<Hint> elements) {
    String source = annotation.annotationType().getSimpleName();
    ForeignAnnotations.attributesOf(annotation)
        .forEach(
            (name, value) -> {
              switch (name) {
                case "schema", "items" -> collect((Annotation) value, elements, elements);
                case "arraySchema" -> collect((Annotation) value, own, elements);
                default -> own.add(hint(source, name, value));
              }
            });
  }

  private static Hint hint(String source, String name, Object value) {
    return switch (name) {
      case "value" ->
          new Hint(
              source,
              "description",
              value instanceof String[] lines ? String.join(" ", lines) : value);
      case "requiredMode" -> new Hint(source, "required", value.toString().equals("REQUIRED"));
      default -> new Hint(source, name, value instanceof Object[] array ? List.of(array) : value);
    };
  }

  Optional<Object> get(String name) {
    for (Hint hint : own) {
      if (hint.name().equals(name)) {
        return Optional.of(hint.value());
      }
    }
    return Optional.empty();
  }

  /** Whether an attribute has this value, or lists it. */
  boolean says(String name, Object value) {
    for (Hint hint : own) {
      if (hint.name().equals(name)
          && (hint.value() instanceof List<?> list
              ? list.contains(value)
              : hint.value().equals(value))) {
        return true;
      }
    }
    return false;
  }

  boolean isEmpty() {
    return own.isEmpty() && elements.isEmpty();
  }

  boolean allowsEmpty() {
    return allowsNull() || (says("required", false) && !says("required", true));
  }

  boolean demandsValue() {
    return says("required", true) && !allowsNull();
  }

  private boolean allowsNull() {
    return says("nullable", true) || says("types", "null");
  }

  String description() {
    return get("description").orElse(get("title").orElse("")).toString();
  }

  SchemaHints with(Hint hint) {
    return new SchemaHints(Stream.concat(own.stream(), Stream.of(hint)).toList(), elements);
  }

  SchemaHints without(String... names) {
    return isEmpty()
        ? this
        : new SchemaHints(
            own.stream().filter(hint -> !List.of(names).contains(hint.name())).toList(), elements);
  }

  /** What is left once the caller has used the description. */
  SchemaHints undescribed() {
    return without("description", "title");
  }

  /** The hints for the elements of this list. As in Swagger, a list's bounds are theirs. */
  SchemaHints forElements() {
    return isEmpty()
        ? NONE
        : new SchemaHints(
            Stream.concat(elements.stream(), own.stream().filter(Restrictions::isAboutElements))
                .toList(),
            List.of());
  }
}
