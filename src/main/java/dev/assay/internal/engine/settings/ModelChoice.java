package dev.assay.internal.engine.settings;

import static dev.assay.ExtractionError.Kind.INVALID_OUTPUT;
import static dev.assay.ExtractionError.Kind.RATE_LIMITED;
import static dev.assay.ExtractionError.Kind.TRUNCATED;
import static dev.assay.ExtractionError.Kind.UNAVAILABLE;

import dev.assay.ExtractionError;
import dev.assay.internal.storage.replies.ReplyTable;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which models are asked, in which mode, and through which store. Null is the default. */
public record ModelChoice(
    @Nullable Provider provider,
    @Nullable Mode mode,
    List<Provider> fallbacks,
    Set<ExtractionError.Kind> fallbackKinds,
    @Nullable ReplyTable replyStore) {
  static final ModelChoice DEFAULT =
      new ModelChoice(
          null,
          null,
          List.of(),
          Set.of(INVALID_OUTPUT, TRUNCATED, RATE_LIMITED, UNAVAILABLE),
          null);

  public ModelChoice withProvider(Provider provider) {
    return new ModelChoice(provider, mode, fallbacks, fallbackKinds, replyStore);
  }

  public ModelChoice withReplyStore(ReplyTable replyStore) {
    return new ModelChoice(provider, mode, fallbacks, fallbackKinds, replyStore);
  }

  public ModelChoice withMode(Mode mode) {
    return new ModelChoice(provider, mode, fallbacks, fallbackKinds, replyStore);
  }

  public ModelChoice withFallbacks(List<Provider> fallbacks) {
    return new ModelChoice(provider, mode, fallbacks, fallbackKinds, replyStore);
  }

  public ModelChoice withFallbackKinds(Set<ExtractionError.Kind> fallbackKinds) {
    return new ModelChoice(provider, mode, fallbacks, fallbackKinds, replyStore);
  }
}
