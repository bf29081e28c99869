package dev.assay.internal.schema;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Flaw;
import dev.assay.internal.support.json.IssueFactory;
import java.util.List;
import java.util.Optional;

/** A kind of value that can be extracted. Implementations are immutable and thread-safe. */
public interface OutputSchema<T> {
  /** A short name for people, such as {@code Invoice}. */
  String name();

  /** The schema as a typed tree, with what only a Java type can say. */
  SchemaTree tree();

  /** The whole JSON Schema. Callers must not change it. */
  default ObjectNode schema() {
    return (ObjectNode) tree().document();
  }

  /**
   * Checks JSON against every rule, and builds the value. The JSON may hold a {@link Flaw}, which
   * is reported where it stands.
   *
   * @param forgiveEnumCase whether to take a choice that is wrong in letter case alone
   * @throws RuleFailure if a rule could not be judged
   */
  Bound<T> bind(JsonNode json, boolean forgiveEnumCase, IssueFactory issues);

  /**
   * Builds one element of a list, if it meets the rules that concern it alone. There is none for a
   * null, or if what the element should be depends on the rest of the answer.
   *
   * @throws RuleFailure if a rule could not be judged
   */
  default Optional<Object> bindElement(
      ListElement element, boolean forgiveEnumCase, IssueFactory issues) {
    return Optional.empty();
  }

  /**
   * The JSON that would give this value.
   *
   * @throws IllegalArgumentException if it has none
   */
  JsonNode write(T value);

  /** The same target as version 1 of Assay's prompts read it, if that gave another schema. */
  default Optional<OutputSchema<T>> firstVersion() {
    return Optional.empty();
  }

  /** The schema that version 1 of Assay's prompts had for the whole answer, if it was another. */
  default Optional<ObjectNode> firstSchema() {
    return Optional.empty();
  }

  /** An answer to the {@link #firstSchema()}, under this schema's names. Any other is unchanged. */
  default JsonNode upgraded(JsonNode answer) {
    return answer;
  }

  /** Advice that the schema alone does not show. */
  default List<String> warnings() {
    return List.of();
  }
}
