package dev.assay.internal.engine.batch;

import dev.assay.internal.batch.BatchApi;
import dev.assay.internal.batch.BatchProviders;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Price;
import dev.assay.provider.Provider;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A model that takes batches.
 *
 * @param name by which another process finds it again
 * @param price that of a request in a batch
 */
record BatchModel(String name, Provider provider, BatchApi api, Optional<Price> price) {
  /** By name. Of two with one name only the first counts, as the other may have another account. */
  static Map<String, BatchModel> among(List<Provider> providers) {
    Map<String, BatchModel> models = new LinkedHashMap<>();
    for (Provider provider : providers) {
      Optional<BatchApi> api = BatchProviders.apiOf(provider);
      if (api.isPresent()) {
        Capabilities model = provider.capabilities();
        String name = model.vendor() + ":" + model.model();
        Optional<Price> price = model.price().map(live -> live.batch().orElse(live));
        models.putIfAbsent(name, new BatchModel(name, provider, api.get(), price));
      }
    }
    return models;
  }
}
