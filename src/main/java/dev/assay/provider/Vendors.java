package dev.assay.provider;

/** The servers that Assay knows how to reach. What their models can do is in {@link Models}. */
final class Vendors {
  static final Vendor OPENAI =
      Vendor.of("openai", new ResponsesFormat("responses"), Models::openAi)
          .hostedAt("https://api.openai.com/v1");
  static final Vendor OPENAI_CHAT =
      Vendor.of("openai-chat", ChatFormat.OPENAI, Models::openAiChat)
          .hostedAt("https://api.openai.com/v1");
  static final Vendor AZURE =
      Vendor.of("azure", new ResponsesFormat("openai", "v1", "responses"), Models::azure)
          .keyIn("api-key");
  static final Vendor ANTHROPIC =
      Vendor.of("anthropic", new AnthropicFormat(), Models::anthropic)
          .hostedAt("https://api.anthropic.com")
          .keyIn("x-api-key");
  static final Vendor GEMINI =
      Vendor.of("gemini", new GeminiFormat(), Models::gemini)
          .hostedAt("https://generativelanguage.googleapis.com")
          .keyIn("x-goog-api-key");
  static final Vendor GROQ =
      Vendor.of("groq", ChatFormat.COMPATIBLE, Models::groq)
          .hostedAt("https://api.groq.com/openai/v1");
  static final Vendor MISTRAL =
      Vendor.of("mistral", ChatFormat.COMPATIBLE, Models::mistral)
          .hostedAt("https://api.mistral.ai/v1");
  static final Vendor DEEPSEEK =
      Vendor.of("deepseek", ChatFormat.COMPATIBLE, Models::deepSeek)
          .hostedAt("https://api.deepseek.com");
  static final Vendor OPENROUTER =
      Vendor.of("openrouter", ChatFormat.COMPATIBLE, Models::openRouter)
          .hostedAt("https://openrouter.ai/api/v1")
          // Otherwise it silently drops a schema that the backend cannot enforce.
          .sending("{\"provider\": {\"require_parameters\": true}}");
  static final Vendor OLLAMA =
      Vendor.of("ollama", new OllamaFormat(), Models::ollama).localAt("http://localhost:11434");
  static final Vendor LLAMA_CPP =
      Vendor.of("llamacpp", ChatFormat.LLAMA_CPP, Models::localEngine)
          .localAt("http://localhost:9931");
  static final Vendor VLLM =
      Vendor.of("vllm", ChatFormat.COMPATIBLE, Models::localEngine)
          .localAt("http://localhost:8000/v1");
  static final Vendor SGLANG =
      Vendor.of("sglang", ChatFormat.COMPATIBLE, Models::localEngine)
          .localAt("http://localhost:30000/v1");
  static final Vendor COMPATIBLE =
      Vendor.of("compatible", ChatFormat.COMPATIBLE, Models::compatible);

  private Vendors() {}
}
