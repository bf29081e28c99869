package dev.assay.internal.schema.types;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.Bound;
import dev.assay.internal.schema.BoundedMatch;
import dev.assay.internal.schema.ListElement;
import dev.assay.internal.schema.OutputSchema;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.schema.shape.Binding;
import dev.assay.internal.schema.shape.Definitions;
import dev.assay.internal.schema.shape.LoneElement;
import dev.assay.internal.schema.shape.Shape;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;

/** A Java type as the target of an extraction. */
public final class JavaSchema<T> implements OutputSchema<T> {
  private final String name;
  private final Shape shape;

  private final SchemaTree tree;
  private final List<String> warnings;

  /**
   * Reads the type.
   *
   * @throws IllegalArgumentException if it cannot work, with the chain of fields and a remedy
   */
  public JavaSchema(Type type, TypeSettings settings) {
    TypeReader reader = new TypeReader(settings);
    Site root = Site.root(reader.mapper().constructType(type), settings.groups());
    this.name = root.chain();
    this.shape = reader.readRoot(root);
    this.tree = Definitions.treeOf(shape);
    this.warnings = reader.warnings();
  }

  /** Refuses annotations within a root's type arguments, which nothing would enforce. */
  public static void requireUnconstrained(AnnotatedType root) {
    if (!SkippedRules.within(root).isEmpty()) {
      throw new IllegalArgumentException(
          root.getType().getTypeName()
              + " has a constraint in a type token, where Bean Validation does not look; declare it"
              + " on a component of a record");
    }
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public SchemaTree tree() {
    return tree;
  }

  @Override
  @SuppressWarnings("unchecked") // The shape was read from T.
  public Bound<T> bind(JsonNode json, boolean forgiveEnumCase, IssueFactory issues) {
    Binding binding = new Binding(forgiveEnumCase, issues);
    try {
      Object value = shape.bind(json, FieldPath.ROOT, binding);
      return binding.result(() -> (T) requireNonNull(value));
    } catch (BoundedMatch.TooCostly e) {
      // The other strings are left unchecked, as each could cost as much again.
      return new Bound.Invalid<>(
          List.of(issues.ofReply(IssueFactory.TOO_LARGE, String.valueOf(e.getMessage()))));
    }
  }

  @Override
  public Optional<Object> bindElement(
      ListElement element, boolean forgiveEnumCase, IssueFactory issues) {
    return LoneElement.bind(shape, element, new Binding(forgiveEnumCase, issues));
  }

  @Override
  public JsonNode write(T value) {
    return shape.write(value);
  }

  @Override
  public List<String> warnings() {
    return warnings;
  }
}
