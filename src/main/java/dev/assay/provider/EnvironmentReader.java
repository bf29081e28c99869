package dev.assay.provider;

import static java.util.Objects.requireNonNullElse;

import dev.assay.internal.wire.vendors.Models;
import dev.assay.internal.wire.vendors.Vendor;
import dev.assay.internal.wire.vertex.VertexAi;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Chooses a provider from environment variables. No error quotes a value, which could be a key. */
final class EnvironmentReader {
  private static final String MODEL = "ASSAY_MODEL";
  private static final String BASE_URL = "ASSAY_BASE_URL";
  private static final String API_KEY = "ASSAY_API_KEY";
  private static final String PROJECT = "GOOGLE_CLOUD_PROJECT";
  private static final String LOCATION = "GOOGLE_CLOUD_LOCATION";

  private final Map<String, String> variables;

  EnvironmentReader(Map<String, String> variables) {
    this.variables = variables;
  }

  HttpProvider provider() {
    String choice = value(MODEL);
    if (choice.isEmpty()) {
      return provider(vendorOfTheOnlyKey(), "");
    }
    if (choice.equalsIgnoreCase("none")) {
      throw new IllegalStateException(
          "ASSAY_MODEL is none, so no model is called. Set it to vendor:model, or use"
              + " withProvider.");
    }
    String[] parts = choice.split(":", 2);
    String vendor = parts[0].strip();
    String named = parts.length == 2 ? parts[1].strip() : "";
    return vendor.equalsIgnoreCase(Vendor.VERTEX)
        ? onVertex(modelOf(Vendor.VERTEX, named))
        : provider(Vendor.named(vendor), named);
  }

  private static String modelOf(String vendor, String named) {
    String model = named.isEmpty() ? Models.DEFAULTS.get(vendor) : named;
    if (model == null) {
      throw new IllegalStateException(
          "%s has no default model. Set ASSAY_MODEL to %<s:NAME.".formatted(vendor));
    }
    return model;
  }

  private HttpProvider provider(Vendor vendor, String named) {
    HttpProvider provider = located(vendor, modelOf(vendor.name(), named));
    if (vendor.name().startsWith("openai")) {
      provider = withHeader(provider, "OpenAI-Organization", "OPENAI_ORG_ID");
      provider = withHeader(provider, "OpenAI-Project", "OPENAI_PROJECT_ID");
    }
    List<String> keys = precededBy(API_KEY, vendor.keyVariables());
    Optional<String> key = firstSet(keys);
    if (key.isPresent()) {
      return using(key.get(), provider::withApiKey);
    }
    String token = value("ANTHROPIC_AUTH_TOKEN");
    if (vendor.name().equals("anthropic") && !token.isEmpty()) {
      return provider.withBearerTokenSupplier(() -> token);
    }
    if (vendor.needsKey()) {
      throw missing(vendor.name(), "a key", keys);
    }
    return provider;
  }

  /** A project may come with no credential, for the caller to add a supplier of fresh tokens. */
  private HttpProvider onVertex(String model) {
    boolean claude = VertexAi.isClaude(model);
    List<String> projects =
        claude ? List.of("ANTHROPIC_VERTEX_PROJECT_ID", PROJECT) : List.of(PROJECT);
    List<String> locations = claude ? List.of("CLOUD_ML_REGION", LOCATION) : List.of(LOCATION);
    // Express mode is global, so it must not stand in for a location that was asked for.
    if (!claude && firstSet(List.of(PROJECT, LOCATION)).isEmpty()) {
      return onVertexExpress(model);
    }
    String project = required(Vendor.VERTEX, "a project", projects);
    String location = required(Vendor.VERTEX, "a location", locations);
    HttpProvider provider;
    try {
      provider = located(VertexAi.inProject(value(project), value(location), model), model);
    } catch (IllegalArgumentException e) {
      throw unusable(MODEL + ", " + project + " or " + location, e);
    }
    if (!value(API_KEY).isEmpty()) {
      return using(API_KEY, provider::withApiKey);
    }
    String token = value("GOOGLE_OAUTH_ACCESS_TOKEN");
    return token.isEmpty() ? provider : provider.withBearerTokenSupplier(() -> token);
  }

  private HttpProvider onVertexExpress(String model) {
    String key =
        required(
            Vendor.VERTEX,
            "a project in " + PROJECT + ", or else a key for express mode",
            List.of(API_KEY, "GOOGLE_API_KEY"));
    HttpProvider provider = using(MODEL, choice -> located(VertexAi.express(model), model));
    return using(key, provider::withApiKey);
  }

  private HttpProvider located(Vendor vendor, String model) {
    List<String> urls = precededBy(BASE_URL, vendor.urlVariables());
    Optional<String> variable = firstSet(urls);
    if (variable.isPresent()) {
      boolean hostOnly = variable.get().equals("OLLAMA_HOST");
      return using(
          variable.get(), url -> HttpProvider.of(vendor, hostOnly ? ollamaUrl(url) : url, model));
    }
    if (vendor.baseUrl().isEmpty()) {
      throw missing(vendor.name(), "an address", urls);
    }
    return HttpProvider.of(vendor, vendor.baseUrl(), model);
  }

  /** Reads the variable as Ollama's own client does, in {@code envconfig/config.go}. */
  private static String ollamaUrl(String value) {
    String host = value.replaceAll("^[\"'\\s]+|[\"'\\s]+$", "");
    if (host.matches("(?i)ollama\\.com(:443)?(/.*)?")) {
      return "https://" + host;
    }
    boolean hasScheme = host.contains("://");
    String url =
        (hasScheme ? host : "http://" + host)
            .replaceFirst("(?<=://)([\\p{XDigit}.]*(?::[\\p{XDigit}.]*){2,})(?=/|$)", "[$1]")
            .replaceFirst("(?<=://)(?=:|$)", "localhost");
    return hasScheme ? url : url.replaceFirst("(?<=://)(\\[.*]|[^:/]+)(?=/|$)", "$1:11434");
  }

  private Vendor vendorOfTheOnlyKey() {
    // Guessing would send a vendor's key to another's address, or the input to the wrong place.
    Optional<String> orphan = firstSet(List.of(BASE_URL, API_KEY));
    if (orphan.isPresent()) {
      throw new IllegalStateException(
          orphan.get() + " is set, so set ASSAY_MODEL too, such as to compatible:my-model.");
    }
    Map<String, Vendor> byKey = new LinkedHashMap<>();
    for (Vendor vendor : Vendor.ALL) {
      if (vendor.needsKey()) {
        firstSet(vendor.keyVariables()).ifPresent(key -> byKey.putIfAbsent(key, vendor));
      }
    }
    if (byKey.isEmpty()) {
      throw new IllegalStateException(
          "No model is configured. Set one vendor's key, such as OPENAI_API_KEY, ANTHROPIC_API_KEY"
              + " or GEMINI_API_KEY; or set ASSAY_MODEL to vendor:model, such as ollama:qwen3:8b;"
              + " or use withProvider.");
    }
    if (byKey.size() > 1) {
      throw new IllegalStateException(
          "Several vendors' keys are set ("
              + String.join(", ", byKey.keySet())
              + "). Set ASSAY_MODEL to vendor:model to choose one.");
    }
    return byKey.values().iterator().next();
  }

  private HttpProvider withHeader(HttpProvider provider, String header, String variable) {
    return value(variable).isEmpty()
        ? provider
        : using(variable, value -> provider.withHeader(header, value));
  }

  private HttpProvider using(String variable, Function<String, HttpProvider> setting) {
    try {
      return setting.apply(value(variable));
    } catch (IllegalArgumentException e) {
      throw unusable(variable, e);
    }
  }

  private static IllegalStateException unusable(String variables, IllegalArgumentException why) {
    return new IllegalStateException(variables + " cannot be used. " + why.getMessage() + ".", why);
  }

  private String required(String vendor, String what, List<String> names) {
    return firstSet(names).orElseThrow(() -> missing(vendor, what, names));
  }

  private static IllegalStateException missing(String vendor, String what, List<String> names) {
    return new IllegalStateException(
        vendor + " needs " + what + ". Set " + String.join(" or ", names) + ".");
  }

  private static List<String> precededBy(String first, List<String> rest) {
    return Stream.concat(Stream.of(first), rest.stream()).toList();
  }

  private Optional<String> firstSet(List<String> names) {
    return names.stream().filter(name -> !value(name).isEmpty()).findFirst();
  }

  private String value(String name) {
    return requireNonNullElse(variables.get(name), "").strip();
  }
}
