package dev.assay.testing;

import dev.assay.internal.schema.compat.Change;

/** One difference between two schemas. Immutable. */
public final class SchemaChange {
  private final Change change;

  SchemaChange(Change change) {
    this.change = change;
  }

  /** Such as {@code lines[].price}, or {@code stock.*} for a map's values; empty for the root. */
  public String path() {
    return change.path();
  }

  /** Whether data stored under the old schema may fail the new one, or that cannot be ruled out. */
  public boolean isBreaking() {
    return change.breaking();
  }

  /** What changed, for a person, such as {@code narrowed from maximum 9 to maximum 5}. */
  public String description() {
    return change.description();
  }

  /** The verdict, the path and the description on one line. */
  @Override
  public String toString() {
    return (isBreaking() ? "breaking: " : "compatible: ")
        + (path().isEmpty() ? "" : path() + ": ")
        + description();
  }
}
