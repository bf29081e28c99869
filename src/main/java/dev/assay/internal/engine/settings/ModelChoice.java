package dev.assay.internal.engine.settings;

import static dev.assay.ExtractionError.Kind.INVALID_OUTPUT;
import static dev.assay.ExtractionError.Kind.RATE_LIMITED;
import static dev.assay.ExtractionError.Kind.TRUNCATED;
import static dev.assay.ExtractionError.Kind.UNAVAILABLE;

import dev.assay.ExtractionError;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which models are asked, and in which mode. Null leaves the choice to Assay. */
public record ModelChoice(
    @Nullable Provider provider,
    @Nullable Mode mode,
    List<Provider> fallbacks,
    Set<ExtractionError.Kind> fallbackKinds) {
  static final ModelChoice DEFAULT =
      new ModelChoice(
          null, null, List.of(), Set.of(INVALID_OUTPUT, TRUNCATED, RATE_LIMITED, UNAVAILABLE));

  public ModelChoice withProvider(Provider provider) {
    return new ModelChoice(provider, mode, fallbacks, fallbackKinds);
  }

  public ModelChoice withMode(Mode mode) {
    return new ModelChoice(provider, mode, fallbacks, fallbackKinds);
  }

  public ModelChoice withFallbacks(List<Provider> fallbacks) {
    return new ModelChoice(provider, mode, fallbacks, fallbackKinds);
  }

  public ModelChoice withFallbackKinds(Set<ExtractionError.Kind> fallbackKinds) {
    return new ModelChoice(provider, mode, fallbacks, fallbackKinds);
  }
}
