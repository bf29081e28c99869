package dev.assay.internal.engine;

import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.support.json.Fingerprint;
import org.jspecify.annotations.Nullable;

/** What tells one extractor's results from another's. */
public record Labels(
    String schemaName,
    @Nullable String schemaVersion,
    String schemaFingerprint,
    String promptFingerprint) {

  public static Labels of(Settings<?> settings) {
    return new Labels(
        settings.reporting().schemaName(),
        settings.reporting().schemaVersion(),
        settings.prompt().schema().outputFingerprint(),
        settings.examples() == null
            ? settings.prompt().fingerprint()
            : Fingerprint.of(settings.prompt().fingerprint() + settings.examples().limits()));
  }

  /** The schema as a person knows it: {@code Invoice}, or {@code invoice version 3}. */
  public String schema() {
    return schemaVersion == null ? schemaName : schemaName + " version " + schemaVersion;
  }
}
