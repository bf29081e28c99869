package dev.assay.internal.prompt.dialect;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A schema in normal form: one type at a time, with {@code allOf} merged and references written out
 * unless they are recursive.
 */
sealed interface Form {
  /** A value of any type. */
  record Any(List<Rule> rules) implements Form {}

  record Scalar(String type, List<Rule> rules) implements Form {}

  record Items(Form item, List<Rule> rules) implements Form {}

  /**
   * An object.
   *
   * @param extraKey what a key that is no property looks like
   * @param extraValue what such a key holds
   * @param extrasMatter whether the schema asks for such keys, rather than just tolerating them
   */
  record Fields(
      Map<String, Form> properties,
      Set<String> required,
      Form extraKey,
      Form extraValue,
      boolean extrasMatter,
      List<Rule> rules)
      implements Form {}

  record Union(List<Form> branches) implements Form {}

  /** A use of a recursive definition. */
  record Ref(String name) implements Form {}

  record Described(String description, Form form) implements Form {}

  /** No value at all. */
  static Form never() {
    return new Union(List.of());
  }

  static Form union(List<Form> forms) {
    List<Form> branches =
        forms.stream()
            .flatMap(
                form -> form instanceof Union union ? union.branches().stream() : Stream.of(form))
            .toList();
    WalkLimit.requireFew(branches.size());
    return branches.size() == 1 ? branches.get(0) : new Union(branches);
  }

  default boolean isNever() {
    return this instanceof Union union && union.branches().isEmpty();
  }

  /** This form without its description. */
  default Form bare() {
    return this instanceof Described described ? described.form().bare() : this;
  }
}
