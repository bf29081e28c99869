package dev.assay.evaluation;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;

/** A place at which an answer does not agree with its label. Immutable. */
public final class Miss {
  private final Mark mark;

  Miss(Mark mark) {
    this.mark = mark;
  }

  /** Where it is, such as {@code lines[2].price}. Positions in a list are the label's. */
  public String path() {
    return mark.path();
  }

  /** The label as JSON, or empty if there should have been no value. */
  public Optional<String> expected() {
    return json(mark.label());
  }

  /** The answer as JSON, or empty if none was given. */
  public Optional<String> actual() {
    return json(mark.answer());
  }

  private static Optional<String> json(JsonNode value) {
    return value.isNull() ? Optional.empty() : Optional.of(value.toString());
  }

  /** Names the field, and leaves out the values, which may be personal data. */
  @Override
  public String toString() {
    return "Miss[" + mark.field() + "]";
  }
}
