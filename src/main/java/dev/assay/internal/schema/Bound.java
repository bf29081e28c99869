package dev.assay.internal.schema;

import dev.assay.Issue;
import dev.assay.internal.support.json.FieldPath;
import java.util.List;

/** What came of checking JSON against an output schema. */
public sealed interface Bound<T> {
  /**
   * A value that meets every rule.
   *
   * @param defaulted where a default stands in for what the JSON left out
   * @param forgaveEnumCase whether a choice was wrong in letter case alone
   */
  record Valid<T>(T value, List<FieldPath> defaulted, boolean forgaveEnumCase)
      implements Bound<T> {}

  /** Everything that is wrong, in the order of the document. */
  record Invalid<T>(List<Issue> issues) implements Bound<T> {}
}
