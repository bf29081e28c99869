package dev.assay.integration;

import dev.assay.provider.Provider;
import org.jspecify.annotations.Nullable;

/**
 * How an application has built its chat model.
 *
 * @param retries the client's own
 * @param cap on output tokens
 * @param vendorOption the value of an option that only this vendor's client has, such as a seed
 */
public record Setup(
    Api api,
    String url,
    String key,
    String model,
    int retries,
    double temperature,
    @Nullable Integer cap,
    int vendorOption) {
  static Setup of(Api api, String url) {
    return new Setup(api, url, "dummy", api.model, 0, 0.25, null, 1234);
  }

  Setup withKey(String other) {
    return new Setup(api, url, other, model, retries, temperature, cap, vendorOption);
  }

  Setup withModel(String name) {
    return new Setup(api, url, key, name, retries, temperature, cap, vendorOption);
  }

  Setup withRetries(int count) {
    return new Setup(api, url, key, model, count, temperature, cap, vendorOption);
  }

  Setup withTemperature(double value) {
    return new Setup(api, url, key, model, retries, value, cap, vendorOption);
  }

  Setup withCap(int tokens) {
    return new Setup(api, url, key, model, retries, temperature, tokens, vendorOption);
  }

  Setup withVendorOption(int value) {
    return new Setup(api, url, key, model, retries, temperature, cap, value);
  }

  Provider provider() {
    return Clients.underTest().provider(this);
  }
}
