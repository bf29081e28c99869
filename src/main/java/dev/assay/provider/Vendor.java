package dev.assay.provider;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Json;
import java.util.Optional;
import java.util.function.Function;

/**
 * How one kind of server is reached, as data. {@link Vendors} has them all.
 *
 * @param name its prefix in {@code ASSAY_MODEL}
 * @param models what each of its models can do
 * @param baseUrl its usual address, if it has one
 * @param local whether it is an engine that users run, which needs no key and gets temperature 0
 * @param extraBody fields that every request to it needs
 */
record Vendor(
    String name,
    WireFormat format,
    Function<String, Capabilities> models,
    Optional<String> baseUrl,
    boolean local,
    String keyHeader,
    JsonNode extraBody) {
  static final String BEARER = "authorization";

  static Vendor of(String name, WireFormat format, Function<String, Capabilities> models) {
    return new Vendor(name, format, models, Optional.empty(), false, BEARER, Json.object());
  }

  Vendor hostedAt(String url) {
    return new Vendor(name, format, models, Optional.of(url), false, keyHeader, extraBody);
  }

  Vendor localAt(String url) {
    return new Vendor(name, format, models, Optional.of(url), true, keyHeader, extraBody);
  }

  Vendor keyIn(String header) {
    return new Vendor(name, format, models, baseUrl, local, header, extraBody);
  }

  Vendor sending(String json) {
    return new Vendor(name, format, models, baseUrl, local, keyHeader, Envelope.read(json));
  }

  /** A provider at the usual address. */
  HttpProvider provider(String model) {
    return HttpProvider.of(this, baseUrl.orElseThrow(), model);
  }
}
