package dev.assay.evaluation;

import dev.assay.Trace;
import java.util.Map;
import java.util.Optional;

/**
 * What a run measured.
 *
 * @param settings empty in a result that was saved before they were kept
 */
record Subject(
    String schemaName,
    Optional<String> schemaVersion,
    String schemaFingerprint,
    String promptFingerprint,
    Map<String, String> settings) {
  static Subject of(Trace trace, Map<String, String> settings) {
    return new Subject(
        trace.schemaName(),
        trace.schemaVersion(),
        trace.schemaFingerprint(),
        trace.promptFingerprint(),
        settings);
  }

  String title() {
    return schemaName + schemaVersion.map(version -> " version " + version).orElse("");
  }
}
