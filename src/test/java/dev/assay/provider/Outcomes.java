package dev.assay.provider;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import java.util.List;

/** Shorthand for tests that run an extractor against a server. */
final class Outcomes {
  static final String ORDER = "order K-71: six hinges";

  private Outcomes() {}

  static Extractor<Part> parts(Provider provider) {
    return Extractor.of(Part.class).withProvider(provider);
  }

  static ExtractionError errorOf(Extraction<?> result) {
    if (result instanceof Extraction.Failure<?> failure) {
      return failure.error();
    }
    throw new AssertionError("Expected a failure:\n" + result.trace().render());
  }

  static List<Mode> modesOf(Extraction<?> result) {
    return result.trace().attempts().stream().map(Attempt::mode).toList();
  }
}
