package dev.assay.provider;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.batch.BatchApi;
import dev.assay.internal.batch.BatchProviders;
import dev.assay.internal.wire.Adjustment;
import dev.assay.internal.wire.ApiCall;
import dev.assay.internal.wire.ModelOptions;
import dev.assay.internal.wire.WireFormat;
import dev.assay.internal.wire.WireJson;
import dev.assay.internal.wire.batch.AnthropicBatches;
import dev.assay.internal.wire.batch.OpenAiBatches;
import dev.assay.internal.wire.client.ApiClient;
import dev.assay.internal.wire.client.BatchClient;
import dev.assay.internal.wire.client.Connection;
import dev.assay.internal.wire.http.Address;
import dev.assay.internal.wire.vendors.Vendor;
import java.io.IOException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * A model behind an HTTP API, as made by {@link Providers}. Each {@code with…} method returns a
 * copy. It is thread-safe, and needs no closing: its threads are daemons, and idle connections
 * close by themselves.
 */
public final class HttpProvider implements Provider {
  static {
    BatchProviders.reachBy(
        provider -> provider instanceof HttpProvider http ? http.batches() : Optional.empty());
  }

  private final Vendor vendor;
  private final String model;
  private final Capabilities capabilities;
  private final boolean mediaDeclared;
  private final Connection connection;
  private final ModelOptions options;
  private final ApiClient client;

  private HttpProvider(
      Vendor vendor,
      String model,
      Capabilities capabilities,
      boolean mediaDeclared,
      Connection connection,
      ModelOptions options) {
    this.vendor = vendor;
    this.model = model;
    this.capabilities = capabilities;
    this.mediaDeclared = mediaDeclared;
    this.connection = connection;
    this.options = options;
    this.client = new ApiClient(connection, vendor);
  }

  static HttpProvider of(Vendor vendor, String baseUrl, String model) {
    if (requireNonNull(model, "model").isBlank()) {
      throw new IllegalArgumentException("The model's name is blank");
    }
    return new HttpProvider(
        vendor,
        model,
        vendor.models().apply(model).withVendor(vendor.name()).withDeterministic(vendor.isLocal()),
        false,
        Connection.to(requireNonNull(baseUrl, "baseUrl")),
        vendor.isLocal() ? ModelOptions.NONE.withTemperature(0) : ModelOptions.NONE);
  }

  private HttpProvider with(Connection changed) {
    return new HttpProvider(vendor, model, capabilities, mediaDeclared, changed, options);
  }

  private HttpProvider with(ModelOptions changed) {
    boolean cold = changed.temperature().orElse(1.0) == 0;
    Capabilities implied =
        changed.temperature().equals(options.temperature())
            ? capabilities
            : capabilities.withDeterministic(cold);
    return new HttpProvider(
        vendor,
        model,
        implied.withOptionsLabel(changed.description()),
        mediaDeclared,
        connection,
        changed);
  }

  /**
   * A copy that sends this key, in the header that the vendor expects. Space around it is dropped.
   *
   * @throws IllegalArgumentException if the key is blank, or is not printable ASCII
   */
  public HttpProvider withApiKey(String key) {
    if (!Connection.isKey(requireNonNull(key, "key"))) {
      throw new IllegalArgumentException("The API key is blank, or is not printable ASCII");
    }
    return withApiKeySupplier(() -> key);
  }

  /**
   * A copy that asks for the key before every request, for keys that rotate. The supplier is called
   * from many threads. If it throws, the extraction ends as {@code PROVIDER_FAILED}.
   */
  public HttpProvider withApiKeySupplier(Supplier<String> key) {
    return with(connection.withCredential(vendor.format().keyHeader(), requireNonNull(key, "key")));
  }

  /**
   * Like {@link #withApiKeySupplier}, but always sent as {@code Authorization: Bearer}, as a
   * Microsoft Entra or other OAuth token must be. It replaces any key.
   */
  public HttpProvider withBearerTokenSupplier(Supplier<String> token) {
    return with(connection.withCredential(WireFormat.BEARER, requireNonNull(token, "token")));
  }

  /**
   * A copy that calls this address, such as a gateway's, and sends the key there. A query is kept.
   *
   * @throws IllegalArgumentException if it is not an http or https URL, or holds a password
   */
  public HttpProvider withBaseUrl(String baseUrl) {
    return with(connection.withBase(Address.parse(requireNonNull(baseUrl, "baseUrl"))));
  }

  /**
   * A copy that also sends this header, in place of any of the same name, Assay's own included.
   *
   * @throws IllegalArgumentException if the name or the value could not be sent
   */
  public HttpProvider withHeader(String name, String value) {
    return with(
        connection.withHeader(requireNonNull(name, "name"), requireNonNull(value, "value")));
  }

  /** A copy that calls through your own client, and not the one that Assay's providers share. */
  public HttpProvider withHttpClient(OkHttpAdapter client) {
    return with(connection.withTransport(client.transport()));
  }

  /**
   * A copy that gives up on a response once it passes this size, decompressed, and ends as {@code
   * PROVIDER_FAILED}. The default is 16 MB.
   *
   * @throws IllegalArgumentException unless the limit is positive
   */
  public HttpProvider withMaxResponseBytes(int limit) {
    if (limit < 1) {
      throw new IllegalArgumentException("The response limit must be positive, got " + limit);
    }
    return with(connection.withMaxResponseBytes(limit));
  }

  /**
   * A copy that gives up on a call once the server has been silent for this long, and treats that
   * as an outage: the call is retried, and then a fallback takes over. Unless it streams, a server
   * is silent until the model has finished, so allow for a whole reply. Zero means no limit.
   *
   * <p>By default a hosted model gets the longest of five minutes, the time to write the output cap
   * at 35 tokens a second, and half the time left. The local engines have no limit by default, and
   * nor has a compatible server on plain HTTP.
   *
   * @throws IllegalArgumentException unless the limit is zero, or a millisecond or more
   */
  public HttpProvider withReadTimeout(Duration limit) {
    if (!limit.isZero() && limit.compareTo(Duration.ofMillis(1)) < 0) {
      throw new IllegalArgumentException(
          "The read timeout must be zero, or a millisecond or more, got " + limit);
    }
    return with(connection.withReadTimeout(limit));
  }

  /**
   * A copy that asks for this much reasoning, in the vendor's own word, such as {@code low} or
   * {@code high}. A level that the model lacks ends as {@code MISCONFIGURED}.
   *
   * @throws IllegalArgumentException if the level is blank
   */
  public HttpProvider withReasoningEffort(String level) {
    if (level.isBlank()) {
      throw new IllegalArgumentException("The reasoning effort is blank; give one such as low");
    }
    return with(options.withEffort(level));
  }

  /**
   * A copy that sends this temperature. By default a local engine gets 0 and a hosted model none,
   * since most reasoning models refuse it.
   *
   * @throws IllegalArgumentException if it is negative or not finite
   */
  public HttpProvider withTemperature(double temperature) {
    if (!Double.isFinite(temperature) || temperature < 0) {
      throw new IllegalArgumentException("The temperature must be 0 or more, got " + temperature);
    }
    return with(options.withTemperature(temperature));
  }

  /**
   * A copy that sends this nucleus-sampling threshold. By default none is sent.
   *
   * @throws IllegalArgumentException unless it is from 0 to 1
   */
  public HttpProvider withTopP(double topP) {
    if (Double.isNaN(topP) || topP < 0 || topP > 1) {
      throw new IllegalArgumentException("Top-p must be from 0 to 1, got " + topP);
    }
    return with(options.withTopP(topP));
  }

  /**
   * A copy that merges this JSON object into every request body, such as <code>
   * {"options": {"seed": 7}}</code>. Objects merge, {@code null} removes a field, and any other
   * value replaces Assay's. A second call replaces the first.
   *
   * @throws IllegalArgumentException if the text is not a JSON object
   */
  public HttpProvider withExtraBody(String jsonObject) {
    JsonNode fields = WireJson.read(requireNonNull(jsonObject, "jsonObject"));
    if (!fields.isObject()) {
      throw new IllegalArgumentException(
          "The extra body must be one JSON object, such as {\"seed\": 7}");
    }
    return with(options.withExtraBody(fields));
  }

  /**
   * A copy whose replies have a cost, and can be held to a budget in money. Nothing is sent of it.
   */
  public HttpProvider withPrice(Price price) {
    return withCapabilities(model -> model.withPrice(price));
  }

  /**
   * A copy with other {@link #capabilities()}, for a model that Assay's table has wrong: {@code
   * withCapabilities(c -> c.withModes(Mode.JSON_MODE, Mode.PROMPTED))}. The function is applied
   * once, now. It does not change which model is called.
   */
  public HttpProvider withCapabilities(UnaryOperator<Capabilities> change) {
    Capabilities changed = requireNonNull(change.apply(capabilities), "changed capabilities");
    @SuppressWarnings("ReferenceEquality") // Declaring the types that it had also counts.
    boolean declared = mediaDeclared || changed.mediaTypes() != capabilities.mediaTypes();
    return new HttpProvider(vendor, model, changed, declared, connection, options);
  }

  /**
   * What the model can do, by Assay's dated table. No server is asked, so an Ollama model that the
   * table lacks lists images here, and is checked when it is first sent one.
   */
  @Override
  public Capabilities capabilities() {
    return capabilities;
  }

  /**
   * Makes one call, which an interrupt or the end of {@link Request#timeLeft()} cancels at once. It
   * is sent again only if the server refuses a field that it can do without.
   */
  @Override
  public Reply complete(Request request)
      throws IOException, InterruptedException, ProviderException {
    return client.call(onWire(request, Adjustment.NO_STREAM), piece -> {});
  }

  /**
   * Like {@link #complete}, over the API's own stream. If the server refuses to stream this
   * request, it is sent again for a whole reply. Pieces come on the calling thread.
   */
  @Override
  public Reply stream(Request request, Consumer<String> pieces)
      throws IOException, InterruptedException, ProviderException {
    return client.call(onWire(request), requireNonNull(pieces, "pieces"));
  }

  private Optional<BatchApi> batches() {
    BatchClient batches = client.batches(request -> onWire(request, Adjustment.NO_STREAM));
    return switch (vendor.name()) {
      case "openai", "openai-chat" -> Optional.of(new OpenAiBatches(batches));
      case "anthropic" -> Optional.of(new AnthropicBatches(batches));
      default -> Optional.empty();
    };
  }

  private ApiCall onWire(Request request, Adjustment... adjustments) {
    return new ApiCall(
        request, model, capabilities.forcesTool(), mediaDeclared, options, Set.of(adjustments));
  }

  /** Names the vendor, the model and the address, and never a key. */
  @Override
  public String toString() {
    return "HttpProvider[" + vendor.name() + ":" + model + " at " + connection + "]";
  }
}
