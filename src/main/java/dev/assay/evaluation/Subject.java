package dev.assay.evaluation;

import dev.assay.Trace;
import java.util.Optional;

/** What a run measured, apart from the model, which a fallback can change from row to row. */
record Subject(
    String schemaName,
    Optional<String> schemaVersion,
    String schemaFingerprint,
    String promptFingerprint) {
  static Subject of(Trace trace) {
    return new Subject(
        trace.schemaName(),
        trace.schemaVersion(),
        trace.schemaFingerprint(),
        trace.promptFingerprint());
  }

  String title() {
    return schemaName + schemaVersion.map(version -> " version " + version).orElse("");
  }
}
