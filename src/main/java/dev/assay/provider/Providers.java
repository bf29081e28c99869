package dev.assay.provider;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.wire.vendors.Vendor;
import dev.assay.internal.wire.vertex.VertexAi;
import java.util.Map;

/**
 * The ready-made providers. Only {@link #fromEnvironment()} reads the environment; give any other
 * its key with {@link HttpProvider#withApiKey}. None calls a server until it is asked to extract.
 *
 * <pre>{@code
 * Provider claude = Providers.anthropic("claude-haiku-5-5").withApiKey(key);
 * Provider local = Providers.ollama("qwen3:8b").withBaseUrl("http://gpu-box:11434");
 * }</pre>
 *
 * <p>Each throws {@link IllegalArgumentException} for a blank model, or an address that is not an
 * http or https URL.
 */
public final class Providers {
  private Providers() {}

  /**
   * The provider that an extractor uses when it is given none. {@code ASSAY_MODEL} names it as
   * {@code vendor:model}, with {@code ASSAY_BASE_URL} and {@code ASSAY_API_KEY} or the vendor's
   * usual variables. Without it, exactly one vendor's key must be set, and that vendor's default
   * model is used. A blank variable counts as unset.
   *
   * @throws IllegalStateException if that names no model, or {@code ASSAY_MODEL} is {@code none};
   *     the message says what to set
   */
  public static HttpProvider fromEnvironment() {
    return fromEnvironment(System.getenv());
  }

  /**
   * Like {@link #fromEnvironment()}, from these variables alone, such as a configuration file's.
   */
  public static HttpProvider fromEnvironment(Map<String, String> variables) {
    return new EnvironmentReader(requireNonNull(variables, "variables")).provider();
  }

  /** OpenAI's Responses API, with {@code store} off. */
  public static HttpProvider openAi(String model) {
    return of("openai", model);
  }

  /**
   * OpenAI's Chat Completions API, with {@code store} off. Its newest models take no tools here.
   */
  public static HttpProvider openAiChat(String model) {
    return of("openai-chat", model);
  }

  /**
   * Azure OpenAI's Responses API, with {@code store} off.
   *
   * @param endpoint such as {@code https://my-resource.openai.azure.com}
   * @param deployment the name that you gave the model
   */
  public static HttpProvider azureOpenAi(String endpoint, String deployment) {
    return HttpProvider.of(Vendor.named("azure"), endpoint, deployment);
  }

  /** Anthropic's Messages API, with the system prompt marked for caching. */
  public static HttpProvider anthropic(String model) {
    return of("anthropic", model);
  }

  /** The Gemini API's {@code generateContent}. */
  public static HttpProvider gemini(String model) {
    return of("gemini", model);
  }

  /**
   * Gemini or Claude on Google Cloud's Vertex AI. Assay looks for no Google credentials: give it an
   * OAuth access token with {@link HttpProvider#withBearerTokenSupplier}. It takes no batches.
   *
   * @param project the Google Cloud project's id or number
   * @param location {@code global}, {@code us}, {@code eu}, or a region such as {@code
   *     europe-west4}; it decides which host is called
   * @param model such as {@code gemini-3.5-flash-lite} or {@code claude-haiku-4-5@20251001}; a name
   *     that starts with {@code claude} is Anthropic's, and any other is Google's
   * @throws IllegalArgumentException if one of the three is not of that form
   */
  public static HttpProvider vertexAi(String project, String location, String model) {
    Vendor vendor =
        VertexAi.inProject(
            requireNonNull(project, "project"),
            requireNonNull(location, "location"),
            requireNonNull(model, "model"));
    return HttpProvider.of(vendor, vendor.baseUrl(), model);
  }

  /**
   * Gemini in Vertex AI's express mode, which has no project and uses the global host. Give it the
   * key with {@link HttpProvider#withApiKey}.
   *
   * @throws IllegalArgumentException for a Claude model, which needs {@link #vertexAi}
   */
  public static HttpProvider vertexAiExpress(String model) {
    Vendor vendor = VertexAi.express(requireNonNull(model, "model"));
    return HttpProvider.of(vendor, vendor.baseUrl(), model);
  }

  /** Groq. Output that fails Groq's own check is repaired like any other. */
  public static HttpProvider groq(String model) {
    return of("groq", model);
  }

  /** Mistral's hosted API. */
  public static HttpProvider mistral(String model) {
    return of("mistral", model);
  }

  /** DeepSeek's hosted API. It has no strict mode, so it starts at {@link Mode#TOOL_CALL}. */
  public static HttpProvider deepSeek(String model) {
    return of("deepseek", model);
  }

  /** OpenRouter, held to backends that support the mode. Models are named {@code vendor/model}. */
  public static HttpProvider openRouter(String model) {
    return of("openrouter", model);
  }

  /**
   * Ollama at {@code http://localhost:11434}, on its own API. The context is sized for each
   * request, and an input that does not fit is an error where Ollama would otherwise cut it.
   */
  public static HttpProvider ollama(String model) {
    return of("ollama", model);
  }

  /**
   * llama.cpp's server at {@code http://localhost:9931}; older builds listen on 8080. A server with
   * one model takes any name for it.
   */
  public static HttpProvider llamaCpp(String model) {
    return of("llamacpp", model);
  }

  /** vLLM at {@code http://localhost:8000/v1}. */
  public static HttpProvider vllm(String model) {
    return of("vllm", model);
  }

  /** SGLang at {@code http://localhost:30000/v1}. */
  public static HttpProvider sglang(String model) {
    return of("sglang", model);
  }

  /**
   * Any other server that speaks Chat Completions. It starts at the strongest mode, and steps down
   * when the server objects. For Ollama use {@link #ollama}: on this route it cuts long inputs.
   *
   * @param baseUrl what comes before {@code /chat/completions}, such as {@code
   *     http://localhost:8000/v1}
   */
  public static HttpProvider openAiCompatible(String baseUrl, String model) {
    return HttpProvider.of(Vendor.named("compatible"), baseUrl, model);
  }

  private static HttpProvider of(String name, String model) {
    Vendor vendor = Vendor.named(name);
    return HttpProvider.of(vendor, vendor.baseUrl(), model);
  }
}
