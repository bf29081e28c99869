package dev.assay.testing;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extractor;
import dev.assay.internal.schema.compat.SchemaDiff;
import dev.assay.internal.storage.Stored;
import java.io.IOException;
import java.util.List;

/** What changed between two schemas, and whether data stored under the old one still fits. */
public final class SchemaComparison {
  private final List<SchemaChange> changes;

  SchemaComparison(JsonNode before, JsonNode after) {
    this.changes = SchemaDiff.between(before, after).stream().map(SchemaChange::new).toList();
  }

  /**
   * Compares two JSON Schemas, such as those from {@link Extractor#jsonSchema()}. The text of a
   * {@link SchemaLock} file stands for the schema in it.
   *
   * @throws IllegalArgumentException if either is not a JSON object, or is a lock of a newer format
   */
  public static SchemaComparison between(String oldSchema, String newSchema) {
    return new SchemaComparison(
        parse(oldSchema, "The old schema"), parse(newSchema, "The new schema"));
  }

  static JsonNode parse(String schema, String which) {
    try {
      Stored document = Stored.parse(requireNonNull(schema, which), which);
      return SchemaLock.isStored(document) ? SchemaLock.schemaIn(document) : document.json();
    } catch (IOException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
  }

  /**
   * Every change, in the order of the schema; none only if the two differ in white space at most. A
   * change in a recursive type is listed once, where the type is first used.
   */
  public List<SchemaChange> changes() {
    return changes;
  }

  /** Whether no change is breaking, so that every value that met the old schema meets the new. */
  public boolean isCompatible() {
    return changes.stream().noneMatch(SchemaChange::isBreaking);
  }

  /** One line for each change. */
  @Override
  public String toString() {
    return changes.isEmpty()
        ? "no changes"
        : changes.stream().map(SchemaChange::toString).collect(joining("\n"));
  }
}
