package dev.assay.internal.wire.vendors;

import dev.assay.internal.wire.WireFormat;
import dev.assay.internal.wire.anthropic.AnthropicFormat;
import dev.assay.internal.wire.chat.ChatFormat;
import dev.assay.internal.wire.gemini.GeminiFormat;
import dev.assay.internal.wire.ollama.OllamaFormat;
import dev.assay.internal.wire.responses.ResponsesFormat;
import dev.assay.provider.Capabilities;
import java.util.List;
import java.util.function.Function;

/**
 * How one kind of server is reached. To add one, add a row to {@link #ALL}.
 *
 * @param name its prefix in {@code ASSAY_MODEL}
 * @param models what each of its models can do
 * @param baseUrl its usual address, or an empty string
 * @param urlVariables those that may give another address
 * @param keyVariables those that may hold its key, in order of precedence
 */
public record Vendor(
    String name,
    WireFormat format,
    Function<String, Capabilities> models,
    String baseUrl,
    List<String> urlVariables,
    List<String> keyVariables) {
  /** It has no row, since its address and its format depend on the location and the model. */
  public static final String VERTEX = "vertex";

  public static final List<Vendor> ALL =
      List.of(
          of("openai", ResponsesFormat.OPENAI, Models::openAi)
              .at("https://api.openai.com/v1", "OPENAI_API_KEY")
              .orAt("OPENAI_BASE_URL"),
          of("openai-chat", ChatFormat.OPENAI, Models::openAiChat)
              .at("https://api.openai.com/v1", "OPENAI_API_KEY")
              .orAt("OPENAI_BASE_URL"),
          of("azure", ResponsesFormat.AZURE, Models::azure)
              .at("", "AZURE_OPENAI_API_KEY", "AZURE_OPENAI_KEY")
              .orAt("AZURE_OPENAI_ENDPOINT"),
          of("anthropic", new AnthropicFormat(), Models::anthropic)
              .at("https://api.anthropic.com", "ANTHROPIC_API_KEY")
              .orAt("ANTHROPIC_BASE_URL"),
          of("gemini", new GeminiFormat(), Models::gemini)
              .at("https://generativelanguage.googleapis.com", "GOOGLE_API_KEY", "GEMINI_API_KEY")
              .orAt("GOOGLE_GEMINI_BASE_URL"),
          of("groq", ChatFormat.COMPATIBLE, Models::groq)
              .at("https://api.groq.com/openai/v1", "GROQ_API_KEY"),
          of("mistral", ChatFormat.COMPATIBLE, Models::mistral)
              .at("https://api.mistral.ai/v1", "MISTRAL_API_KEY"),
          of("deepseek", ChatFormat.COMPATIBLE, Models::deepSeek)
              .at("https://api.deepseek.com", "DEEPSEEK_API_KEY"),
          of("openrouter", ChatFormat.OPENROUTER, Models::openRouter)
              .at("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
          of("ollama", new OllamaFormat(), Models::ollama)
              .at("http://localhost:11434", "OLLAMA_API_KEY")
              .orAt("OLLAMA_HOST"),
          of("llamacpp", ChatFormat.LLAMA_CPP, Models::localEngine)
              .at("http://localhost:9931", "LLAMA_API_KEY"),
          of("vllm", ChatFormat.COMPATIBLE, Models::localEngine)
              .at("http://localhost:8000/v1", "VLLM_API_KEY"),
          of("sglang", ChatFormat.COMPATIBLE, Models::localEngine).at("http://localhost:30000/v1"),
          of("compatible", ChatFormat.COMPATIBLE, Models::compatible));

  public static Vendor named(String name) {
    for (Vendor vendor : ALL) {
      if (vendor.name.equalsIgnoreCase(name)) {
        return vendor;
      }
    }
    throw new IllegalStateException(
        "ASSAY_MODEL must be none or vendor:model, with a vendor among "
            + String.join(", ", ALL.stream().map(Vendor::name).toList())
            + " and "
            + VERTEX
            + ".");
  }

  private static Vendor of(String name, WireFormat format, Function<String, Capabilities> models) {
    return new Vendor(name, format, models, "", List.of(), List.of());
  }

  private Vendor at(String url, String... keys) {
    return new Vendor(name, format, models, url, urlVariables, List.of(keys));
  }

  private Vendor orAt(String variable) {
    return new Vendor(name, format, models, baseUrl, List.of(variable), keyVariables);
  }

  /** Whether it is an engine that users run, which needs no key and gets temperature 0. */
  public boolean isLocal() {
    return baseUrl.startsWith("http://localhost");
  }

  public boolean needsKey() {
    return !isLocal() && !keyVariables.isEmpty();
  }
}
