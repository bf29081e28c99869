package dev.assay.internal.batch;

import dev.assay.provider.Provider;
import java.util.Optional;
import java.util.function.Function;

/** Reaches the batch API of a built-in provider, which users cannot. */
public final class BatchProviders {
  private static volatile Function<Provider, Optional<BatchApi>> access =
      provider -> Optional.empty();

  private BatchProviders() {}

  /** Called as the providers' class is initialised, and so before any of them exists. */
  public static void reachBy(Function<Provider, Optional<BatchApi>> apiOf) {
    access = apiOf;
  }

  public static Optional<BatchApi> apiOf(Provider provider) {
    return access.apply(provider);
  }
}
