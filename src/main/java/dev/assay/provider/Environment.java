package dev.assay.provider;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Chooses a provider from environment variables. No error quotes a value, which could be a key. */
final class Environment {
  private static final String MODEL = "ASSAY_MODEL";
  private static final String BASE_URL = "ASSAY_BASE_URL";
  private static final String API_KEY = "ASSAY_API_KEY";

  /** A vendor's usual variables, each list in order of precedence. */
  private record Usual(Vendor vendor, List<String> urls, List<String> keys) {
    static Usual keys(Vendor vendor, String... keys) {
      return new Usual(vendor, List.of(), List.of(keys));
    }

    Usual url(String variable) {
      return new Usual(vendor, List.of(variable), keys);
    }

    boolean needsKey() {
      return !vendor.local() && !keys.isEmpty();
    }
  }

  private static final List<Usual> VENDORS =
      List.of(
          Usual.keys(Vendors.OPENAI, "OPENAI_API_KEY").url("OPENAI_BASE_URL"),
          Usual.keys(Vendors.OPENAI_CHAT, "OPENAI_API_KEY").url("OPENAI_BASE_URL"),
          Usual.keys(Vendors.AZURE, "AZURE_OPENAI_API_KEY", "AZURE_OPENAI_KEY")
              .url("AZURE_OPENAI_ENDPOINT"),
          Usual.keys(Vendors.ANTHROPIC, "ANTHROPIC_API_KEY").url("ANTHROPIC_BASE_URL"),
          Usual.keys(Vendors.GEMINI, "GOOGLE_API_KEY", "GEMINI_API_KEY")
              .url("GOOGLE_GEMINI_BASE_URL"),
          Usual.keys(Vendors.GROQ, "GROQ_API_KEY"),
          Usual.keys(Vendors.MISTRAL, "MISTRAL_API_KEY"),
          Usual.keys(Vendors.DEEPSEEK, "DEEPSEEK_API_KEY"),
          Usual.keys(Vendors.OPENROUTER, "OPENROUTER_API_KEY"),
          Usual.keys(Vendors.OLLAMA, "OLLAMA_API_KEY").url("OLLAMA_HOST"),
          Usual.keys(Vendors.LLAMA_CPP, "LLAMA_API_KEY"),
          Usual.keys(Vendors.VLLM, "VLLM_API_KEY"),
          Usual.keys(Vendors.SGLANG),
          Usual.keys(Vendors.COMPATIBLE));

  private final Map<String, String> variables;

  Environment(Map<String, String> variables) {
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
    return provider(vendorNamed(parts[0].strip()), parts.length == 2 ? parts[1].strip() : "");
  }

  private HttpProvider provider(Usual usual, String named) {
    Vendor vendor = usual.vendor();
    String model = named.isEmpty() ? Models.DEFAULTS.get(vendor.name()) : named;
    if (model == null) {
      throw new IllegalStateException(
          "%s has no default model. Set ASSAY_MODEL to %<s:NAME.".formatted(vendor.name()));
    }
    HttpProvider provider = located(usual, model);
    if (vendor.name().startsWith("openai")) {
      provider = withHeader(provider, "OpenAI-Organization", "OPENAI_ORG_ID");
      provider = withHeader(provider, "OpenAI-Project", "OPENAI_PROJECT_ID");
    }
    List<String> keys = precededBy(API_KEY, usual.keys());
    Optional<String> key = firstSet(keys);
    if (key.isPresent()) {
      return using(key.get(), provider::withApiKey);
    }
    String token = value("ANTHROPIC_AUTH_TOKEN");
    if (vendor.equals(Vendors.ANTHROPIC) && !token.isEmpty()) {
      return provider.withBearerTokenSupplier(() -> token);
    }
    if (usual.needsKey()) {
      throw missing(vendor, "a key", keys);
    }
    return provider;
  }

  private HttpProvider located(Usual usual, String model) {
    Vendor vendor = usual.vendor();
    List<String> urls = precededBy(BASE_URL, usual.urls());
    Optional<String> variable = firstSet(urls);
    if (variable.isPresent()) {
      boolean hostOnly = variable.get().equals("OLLAMA_HOST");
      return using(
          variable.get(), url -> HttpProvider.of(vendor, hostOnly ? ollamaUrl(url) : url, model));
    }
    if (vendor.baseUrl().isEmpty()) {
      throw missing(vendor, "an address", urls);
    }
    return vendor.provider(model);
  }

  /** Ollama lets its variable leave out the scheme, and then the host or the port. */
  private static String ollamaUrl(String host) {
    if (host.contains("://")) {
      return host;
    }
    return "http://"
        + host.replaceFirst("^:", "localhost:").replaceFirst("^(\\[.*]|[^:/]+)(?=/|$)", "$1:11434");
  }

  private Usual vendorNamed(String name) {
    return VENDORS.stream()
        .filter(usual -> usual.vendor().name().equalsIgnoreCase(name))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalStateException(
                    VENDORS.stream()
                        .map(usual -> usual.vendor().name())
                        .collect(
                            joining(
                                ", ",
                                "ASSAY_MODEL must be none or vendor:model, with a vendor among ",
                                "."))));
  }

  private Usual vendorOfTheOnlyKey() {
    // Guessing would send a vendor's key to another's address, or the input to the wrong place.
    Optional<String> orphan = firstSet(List.of(BASE_URL, API_KEY));
    if (orphan.isPresent()) {
      throw new IllegalStateException(
          orphan.get() + " is set, so set ASSAY_MODEL too, such as to compatible:my-model.");
    }
    Map<String, Usual> byKey = new LinkedHashMap<>();
    for (Usual usual : VENDORS) {
      if (usual.needsKey()) {
        firstSet(usual.keys()).ifPresent(key -> byKey.putIfAbsent(key, usual));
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
      throw new IllegalStateException(variable + " cannot be used. " + e.getMessage() + ".", e);
    }
  }

  private static IllegalStateException missing(Vendor vendor, String what, List<String> names) {
    return new IllegalStateException(
        vendor.name() + " needs " + what + ". Set " + String.join(" or ", names) + ".");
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
