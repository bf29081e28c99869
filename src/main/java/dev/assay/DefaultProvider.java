package dev.assay;

import dev.assay.provider.Provider;
import dev.assay.provider.Providers;
import org.jspecify.annotations.Nullable;

/** The provider that the environment names, shared by every extractor that was given none. */
final class DefaultProvider {
  private static @Nullable Provider provider;

  private DefaultProvider() {}

  /** Throws an {@link IllegalStateException} that says what to set, if none is named. */
  static synchronized Provider get() {
    if (provider == null) {
      provider = Providers.fromEnvironment();
    }
    return provider;
  }
}
