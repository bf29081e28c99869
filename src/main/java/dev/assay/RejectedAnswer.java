package dev.assay;

import dev.assay.internal.document.Layout;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * An answer that broke a rule, for a person to correct. It is text and never a value of your type,
 * so it cannot be stored as one by mistake. Immutable.
 */
public final class RejectedAnswer {
  private final Supplier<String> json;
  private final List<Issue> issues;
  private final Supplier<Map<String, Span>> evidence;

  RejectedAnswer(Supplier<String> json, List<Issue> issues, Supplier<Map<String, Span>> evidence) {
    this.json = json;
    this.issues = List.copyOf(issues);
    this.evidence = evidence;
  }

  /** The same answer, whose evidence knows its place in the document. */
  RejectedAnswer placed(Layout layout) {
    return new RejectedAnswer(json, issues, () -> Span.placed(evidence.get(), layout));
  }

  /** The answer as JSON in the schema's own names. It need not meet the schema. */
  public String json() {
    return json.get();
  }

  /** The rules that it broke; at least one. */
  public List<Issue> issues() {
    return issues;
  }

  /** Where the input's text has its values, by path, as {@link Trace#evidence()} would say. */
  public Map<String, Span> evidence() {
    return Collections.unmodifiableMap(evidence.get());
  }

  /** The issues' codes and fields, and nothing that the model wrote. Safe to log. */
  @Override
  public String toString() {
    return "RejectedAnswer" + issues;
  }
}
