package dev.assay;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One part of a long text, and what came of it. Immutable. */
public final class PartResult {
  private final int start;
  private final int end;
  private final @Nullable String json;
  private final ExtractionError.@Nullable Kind errorKind;

  PartResult(int start, int end, @Nullable String json, ExtractionError.@Nullable Kind errorKind) {
    this.start = start;
    this.end = end;
    this.json = json;
    this.errorKind = errorKind;
  }

  /** The index in {@link Input#text()} of the part's first character. */
  public int start() {
    return start;
  }

  /** The index just past its last character. The next part usually starts before this. */
  public int end() {
    return end;
  }

  /**
   * What the model found here. Required fields may be empty, and neither checks nor rules over
   * several fields have been applied. It may be personal data. Absent if the part failed, or held
   * nothing to read, or was not tried because an earlier one had failed. A passage has none.
   */
  public Optional<String> json() {
    return Optional.ofNullable(json);
  }

  /** How this part failed, if it did. */
  public Optional<ExtractionError.Kind> errorKind() {
    return Optional.ofNullable(errorKind);
  }

  /** The range and any error, without the JSON. Safe to log. */
  @Override
  public String toString() {
    return "PartResult[" + start + " to " + end + (errorKind == null ? "" : ", " + errorKind) + "]";
  }
}
