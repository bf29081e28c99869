package dev.assay.internal.wire.vendors;

import static dev.assay.provider.Mode.JSON_MODE;
import static dev.assay.provider.Mode.PROMPTED;
import static dev.assay.provider.Mode.STRICT_SCHEMA;
import static dev.assay.provider.Mode.TOOL_CALL;

import dev.assay.internal.wire.ApiCall;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import java.util.Map;

/**
 * What models can do, as of 2026-12-25. Only exceptions are listed: any other name gets its
 * vendor's strongest mode, and steps down if the server objects.
 */
public final class Models {
  /** By vendor, a low-cost model in its strongest mode, for when only a key is given. */
  public static final Map<String, String> DEFAULTS =
      Map.of(
          "openai", "gpt-6-luna",
          "openai-chat", "gpt-6-luna",
          "anthropic", "claude-haiku-5-5",
          "gemini", "gemini-3.5-flash-lite",
          "vertex", "gemini-3.5-flash-lite",
          "groq", "openai/gpt-oss-20b",
          "mistral", "mistral-small-latest",
          "deepseek", "deepseek-flash",
          "openrouter", "openai/gpt-6-luna",
          "llamacpp", "default");

  private static final String[] IMAGES = {"image/png", "image/jpeg", "image/gif", "image/webp"};
  private static final String[] IMAGES_AND_PDF = {
    "image/png", "image/jpeg", "image/gif", "image/webp", "application/pdf"
  };

  private static final String OLLAMA_CLOUD = ".*[:-]cloud";

  private Models() {}

  /** Whether token probabilities are known to come for this call. Only Ollama's cover a tool's. */
  public static boolean givesLogprobs(String vendor, ApiCall call) {
    String model = call.model();
    if (vendor.equals("ollama")) {
      return !model.matches(OLLAMA_CLOUD);
    }
    return call.request().mode() != TOOL_CALL
        && switch (vendor) {
          case "llamacpp", "vllm", "deepseek" -> true;
          case "openai", "openai-chat", "azure" -> openAiGivesLogprobs(model, call);
          case "openrouter" -> model.startsWith("deepseek/") || openAiGivesLogprobs(model, call);
          default -> false;
        };
  }

  /** A model that can reason gives them only when it is told not to. */
  private static boolean openAiGivesLogprobs(String model, ApiCall call) {
    String base = model.replaceFirst("^(ft:|openai/)", "");
    if (base.matches(".*-(pro|astra|audio|search)\\b.*")) {
      return false;
    }
    return base.matches("gpt-4(o|\\.1).*")
        || (base.matches("gpt-(5\\.[12456]|6-luna|6-sol|6\\.1-terra)\\b.*")
            && call.options().effort().filter("none"::equals).isPresent());
  }

  private static Capabilities allModes(String model, Dialect dialect) {
    return Capabilities.of(model, STRICT_SCHEMA, TOOL_CALL, JSON_MODE, PROMPTED)
        .withDialect(dialect);
  }

  /** Reasoning counts against the cap, and only what is written is billed. */
  private static Capabilities frontier(String model, Dialect dialect) {
    return allModes(model, dialect)
        .withShowsSchema(true)
        .withOutputTokens(16_384, 65_536)
        .withMediaTypes(IMAGES_AND_PDF);
  }

  static Capabilities openAi(String model) {
    Capabilities current = frontier(model, Dialect.OPENAI);
    String base = model.replaceFirst("^ft:([^:]*):.*", "$1");
    if (base.matches("gpt-3\\.5.*|gpt-4(-.*)?|gpt-4o-2024-05-13")) {
      Capabilities old =
          current.withModes(TOOL_CALL, JSON_MODE, PROMPTED).withOutputTokens(4_096, 4_096);
      return base.matches("gpt-4o.*|gpt-4-turbo.*")
          ? old.withMediaTypes(IMAGES)
          : old.withMediaTypes();
    }
    if (base.startsWith("gpt-4o")) {
      return current.withOutputTokens(8_192, 16_384);
    }
    if (base.startsWith("gpt-4.1")) {
      return current.withOutputTokens(8_192, 32_768);
    }
    return base.startsWith("o3-mini") ? current.withMediaTypes() : current;
  }

  /** On Chat, these take no tools at any level of reasoning. The others say so when they do not. */
  static Capabilities openAiChat(String model) {
    return model.matches("gpt-6(\\.[0-9]+)?-astra.*|gpt-6\\.[12]-sol.*")
        ? openAi(model).withModes(STRICT_SCHEMA, JSON_MODE, PROMPTED)
        : openAi(model);
  }

  /** A deployment's name says nothing of its model, so the cap is one that all of them take. */
  static Capabilities azure(String deployment) {
    return frontier(deployment, Dialect.AZURE).withOutputTokens(16_384, 16_384);
  }

  /** The newest models refuse a forced tool, so only those known to take one are forced. */
  static Capabilities anthropic(String model) {
    return frontier(model, Dialect.ANTHROPIC)
        .withModes(STRICT_SCHEMA, TOOL_CALL, PROMPTED)
        .withForcesTool(
            model.matches(
                ".*claude-((opus|sonnet|haiku)-4.*|(opus-5|sonnet-5|fable-5|haiku-5[-.]5)(-[0-9]{8})?)"))
        .withOutputTokens(16_000, 32_000);
  }

  static Capabilities gemini(String model) {
    return frontier(model, Dialect.GEMINI)
        .withMediaTypes(
            "image/png", "image/jpeg", "image/webp", "image/heic", "image/heif", "application/pdf");
  }

  static Capabilities groq(String model) {
    Capabilities any = allModes(model, Dialect.PORTABLE).withOutputTokens(4_096, 32_768);
    if (model.startsWith("llama-3")) {
      return any.withModes(TOOL_CALL, JSON_MODE, PROMPTED);
    }
    return model.startsWith("openai/gpt-oss") ? any : any.withMediaTypes(IMAGES);
  }

  private static Capabilities hosted(String model) {
    return compatible(model).withOutputTokens(8_192, 32_768);
  }

  static Capabilities mistral(String model) {
    return hosted(model);
  }

  /** Its Chat route has no strict mode, and thinking, on by default, excludes a forced tool. */
  static Capabilities deepSeek(String model) {
    return Capabilities.of(model, TOOL_CALL, JSON_MODE, PROMPTED)
        .withForcesTool(false)
        .withOutputTokens(16_384, 65_536);
  }

  /** The rules of the vendor behind the router still apply. */
  static Capabilities openRouter(String model) {
    if (model.startsWith("anthropic/")) {
      return anthropic(model);
    }
    if (model.startsWith("google/gemini")) {
      return gemini(model);
    }
    return hosted(model).withMediaTypes(IMAGES_AND_PDF);
  }

  /** The first cap leaves most of a context of 8,192 tokens to the input. */
  static Capabilities localEngine(String model) {
    return allModes(model, Dialect.LOCAL)
        .withConstrainsDecoding(true)
        .withOutputTokens(2_048, 8_192)
        .withMediaTypes("image/png", "image/jpeg");
  }

  /**
   * No route of Ollama's can force a tool, and its cloud models take a schema but ignore it. Its
   * models are too many to list, so the server is asked whether one sees before it gets an image.
   */
  static Capabilities ollama(String model) {
    Capabilities local = localEngine(model).withForcesTool(false);
    if (model.matches("gemma3:(270m|1b).*|gpt-oss.*")) {
      local = local.withMediaTypes();
    }
    return model.matches(OLLAMA_CLOUD)
        ? local.withModes(TOOL_CALL, PROMPTED).withOutputTokens(8_192, 32_768)
        : local;
  }

  /** It may be a hosted model or a local engine, so this suits both. */
  static Capabilities compatible(String model) {
    return allModes(model, Dialect.PORTABLE).withMediaTypes(IMAGES);
  }
}
