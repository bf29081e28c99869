package dev.assay.internal.schema.compat;

import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Where the changes at one place in a schema are written down.
 *
 * @param context words that narrow the place, such as the variant of a union
 */
record Findings(Set<Change> changes, String path, String context) {
  static Findings atRoot() {
    return new Findings(new LinkedHashSet<>(), "", "");
  }

  Findings property(String name) {
    return new Findings(changes, path.isEmpty() ? name : path + "." + name, context);
  }

  Findings elements() {
    return new Findings(changes, path + "[]", context);
  }

  Findings in(String part) {
    return new Findings(changes, path, context + " (in " + part + ")");
  }

  /** The same place with no changes yet, for a comparison that may be thrown away. */
  Findings draft() {
    return new Findings(new LinkedHashSet<>(), path, context);
  }

  void add(boolean breaking, String description) {
    changes.add(new Change(path, breaking, description + context));
  }

  void compatible(String description) {
    add(false, description);
  }

  void breaking(String description) {
    add(true, description);
  }

  void unjudged(String what) {
    breaking(what + ", which cannot be judged");
  }

  long breakingCount() {
    return changes.stream().filter(Change::breaking).count();
  }
}
