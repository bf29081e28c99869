package dev.assay.evaluation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.Content;
import dev.assay.internal.schema.SchemaTree;
import java.util.stream.Stream;

/**
 * A field of a schema, with everything that the schema says of it.
 *
 * @param name such as {@code lines[].price} or {@code stock.*}; empty for the whole value
 */
record Field(String name, SchemaTree tree) {
  static Field rootOf(JsonNode schema) {
    return new Field("", SchemaTree.of(schema));
  }

  Field element() {
    return new Field(name + "[]", tree.element());
  }

  /** The property of that name if one is declared, and otherwise the values of a map. */
  Field member(String key) {
    String step = tree.declares(key) ? key : "*";
    return new Field(name.isEmpty() ? step : name + "." + step, tree.member(key));
  }

  /** Whether keys beyond the declared ones are meant to be there. */
  boolean isMap() {
    return tree.all(Content.Fields.class).anyMatch(Content.Fields::isMap)
        || tree.all(Content.Fields.class).noneMatch(Content.Fields::listsProperties);
  }

  boolean isDate() {
    return tree.types().contains("string")
        && tree.branches().stream()
            .filter(branch -> branch.types().contains("string"))
            .allMatch(
                branch ->
                    branch.content() instanceof Content.Scalar scalar
                        && scalar.notation() == Content.Notation.DATE);
  }

  /** Whether this is the field at that path, or lies inside it. */
  boolean isWithin(String path) {
    return isWithin(name, path);
  }

  private static boolean isWithin(String inner, String outer) {
    return outer.isEmpty()
        || inner.equals(outer)
        || inner.startsWith(outer + ".")
        || inner.startsWith(outer + "[]");
  }

  /** Whether the path names this field or one inside it. */
  boolean contains(String path) {
    return name.equals(path)
        || (isWithin(path, name) && children().anyMatch(child -> child.contains(path)));
  }

  private Stream<Field> children() {
    return Stream.concat(
            tree.propertyNames().stream().filter(key -> !key.isEmpty()).map(this::member),
            Stream.of(element(), member("*")))
        .filter(child -> !child.tree.branches().isEmpty());
  }
}
