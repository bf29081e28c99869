package dev.assay.internal.schema.types;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.Bound;
import dev.assay.internal.schema.BoundedMatch;
import dev.assay.internal.schema.ListElement;
import dev.assay.internal.schema.OutputSchema;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.schema.shape.Binding;
import dev.assay.internal.schema.shape.Definitions;
import dev.assay.internal.schema.shape.LoneElement;
import dev.assay.internal.schema.shape.Shape;
import dev.assay.internal.schema.shape.Upgrade;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Type;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A Java type as the target of an extraction. */
public final class JavaSchema<T> implements OutputSchema<T> {
  private final String name;
  private final Shape shape;

  private final SchemaTree tree;
  private final List<String> warnings;
  private final @Nullable JavaSchema<T> firstVersion;

  private JavaSchema(Type type, TypeReader reader, @Nullable JavaSchema<T> plain) {
    Site root = Site.root(reader.mapper().constructType(type), reader.settings().groups());
    this.name = root.chain();
    this.shape = reader.readRoot(root);
    this.tree = Definitions.treeOf(shape);
    this.warnings = reader.warnings();
    boolean differs = plain != null && !plain.schema().toString().equals(schema().toString());
    this.firstVersion = differs ? plain : null;
  }

  private JavaSchema(JavaSchema<T> same, String warning) {
    this.name = same.name;
    this.shape = same.shape;
    this.tree = same.tree;
    this.warnings = Stream.concat(Stream.of(warning), same.warnings.stream()).toList();
    this.firstVersion = null;
  }

  /**
   * Reads the type: plainly, and a second time only if it has foreign annotations.
   *
   * @throws IllegalArgumentException if it cannot work, with the chain of fields and a remedy
   */
  public static <T> JavaSchema<T> of(Type type, TypeSettings settings) {
    TypeReader plainly = new TypeReader(settings);
    JavaSchema<T> plain;
    try {
      plain = new JavaSchema<>(type, plainly, null);
    } catch (IllegalArgumentException refusal) {
      return new JavaSchema<>(type, plainly.withForeign(), null);
    }
    if (!plainly.passedForeign()) {
      return plain;
    }
    try {
      return new JavaSchema<>(type, plainly.withForeign(), plain);
    } catch (IllegalArgumentException refusal) {
      // Version 1 took this type, so a program may rely on it.
      String warning = readPlainly(plain.name, "since " + refusal.getMessage());
      LoggerFactory.getLogger(JavaSchema.class).warn(warning);
      return new JavaSchema<>(plain, warning);
    }
  }

  /** The warning that a type is used in its {@link #firstVersion()}, and why. */
  public static String readPlainly(String name, String why) {
    return name
        + " is read as plain Java, without the rules of Kotlin, Lombok, Swagger and other"
        + " libraries, "
        + why;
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
  public Optional<OutputSchema<T>> firstVersion() {
    return Optional.ofNullable(firstVersion);
  }

  @Override
  public Optional<ObjectNode> firstSchema() {
    return firstVersion == null ? Optional.empty() : Optional.of(firstVersion.schema());
  }

  @Override
  public JsonNode upgraded(JsonNode answer) {
    return firstVersion == null ? answer : Upgrade.of(answer, firstVersion.shape, shape);
  }

  @Override
  public List<String> warnings() {
    return warnings;
  }
}
