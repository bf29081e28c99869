package dev.assay.integration;

import dev.assay.integration.langchain4j.LangChain4jProvider;
import dev.assay.provider.Provider;
import dev.langchain4j.model.anthropic.AnthropicChatModel;
import dev.langchain4j.model.anthropic.AnthropicStreamingChatModel;
import dev.langchain4j.model.bedrock.BedrockChatModel;
import dev.langchain4j.model.bedrock.BedrockChatRequestParameters;
import dev.langchain4j.model.bedrock.BedrockStreamingChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiChatModel;
import dev.langchain4j.model.googleai.GoogleAiGeminiStreamingChatModel;
import dev.langchain4j.model.ollama.OllamaChatModel;
import dev.langchain4j.model.ollama.OllamaStreamingChatModel;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.openai.OpenAiStreamingChatModel;
import java.util.List;

/** LangChain4j's clients, each with its streaming twin. */
public final class LangChain4j implements Clients {
  @Override
  public List<Api> apis() {
    return List.of(Api.values());
  }

  @Override
  public boolean reportsAnEarlyEnd(Api api) {
    return api == Api.OPENAI || api == Api.GEMINI;
  }

  @Override
  public Provider provider(Setup setup) {
    return switch (setup.api()) {
      case OPENAI ->
          LangChain4jProvider.of(
                  OpenAiChatModel.builder()
                      .baseUrl(setup.url() + "/v1")
                      .apiKey(setup.key())
                      .modelName(setup.model())
                      .temperature(setup.temperature())
                      .maxCompletionTokens(setup.cap())
                      .seed(setup.vendorOption())
                      .maxRetries(setup.retries())
                      .build())
              .withStreaming(
                  OpenAiStreamingChatModel.builder()
                      .baseUrl(setup.url() + "/v1")
                      .apiKey(setup.key())
                      .modelName(setup.model())
                      .temperature(setup.temperature())
                      .maxCompletionTokens(setup.cap())
                      .seed(setup.vendorOption())
                      .build());
      case ANTHROPIC ->
          LangChain4jProvider.of(
                  AnthropicChatModel.builder()
                      .baseUrl(setup.url() + "/v1")
                      .apiKey(setup.key())
                      .modelName(setup.model())
                      .temperature(setup.temperature())
                      .maxTokens(setup.cap())
                      .thinkingType("enabled")
                      .thinkingBudgetTokens(setup.vendorOption())
                      .maxRetries(setup.retries())
                      .build())
              .withStreaming(
                  AnthropicStreamingChatModel.builder()
                      .baseUrl(setup.url() + "/v1")
                      .apiKey(setup.key())
                      .modelName(setup.model())
                      .temperature(setup.temperature())
                      .maxTokens(setup.cap())
                      .thinkingType("enabled")
                      .thinkingBudgetTokens(setup.vendorOption())
                      .build());
      case GEMINI ->
          LangChain4jProvider.of(
                  GoogleAiGeminiChatModel.builder()
                      .baseUrl(setup.url())
                      .apiKey(setup.key())
                      .modelName(setup.model())
                      .temperature(setup.temperature())
                      .maxOutputTokens(setup.cap())
                      .seed(setup.vendorOption())
                      .maxRetries(setup.retries())
                      .build())
              .withStreaming(
                  GoogleAiGeminiStreamingChatModel.builder()
                      .baseUrl(setup.url())
                      .apiKey(setup.key())
                      .modelName(setup.model())
                      .temperature(setup.temperature())
                      .maxOutputTokens(setup.cap())
                      .seed(setup.vendorOption())
                      .build());
      case OLLAMA ->
          LangChain4jProvider.of(
                  OllamaChatModel.builder()
                      .baseUrl(setup.url())
                      .modelName(setup.model())
                      .temperature(setup.temperature())
                      .numPredict(setup.cap())
                      .seed(setup.vendorOption())
                      .maxRetries(setup.retries())
                      .build())
              .withStreaming(
                  OllamaStreamingChatModel.builder()
                      .baseUrl(setup.url())
                      .modelName(setup.model())
                      .temperature(setup.temperature())
                      .numPredict(setup.cap())
                      .seed(setup.vendorOption())
                      .build());
      case BEDROCK ->
          LangChain4jProvider.of(
                  BedrockChatModel.builder()
                      .client(Aws.client(setup))
                      .defaultRequestParameters(bedrock(setup))
                      .maxRetries(setup.retries())
                      .build())
              .withStreaming(
                  BedrockStreamingChatModel.builder()
                      .client(Aws.asyncClient(setup))
                      .defaultRequestParameters(bedrock(setup))
                      .build());
    };
  }

  private static BedrockChatRequestParameters bedrock(Setup setup) {
    return BedrockChatRequestParameters.builder()
        .modelName(setup.model())
        .temperature(setup.temperature())
        .maxOutputTokens(setup.cap())
        .additionalModelRequestField("seed", setup.vendorOption())
        .build();
  }
}
