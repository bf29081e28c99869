package dev.assay.integration;

import dev.assay.integration.springai.SpringAiProvider;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import org.springframework.ai.anthropic.AnthropicChatModel;
import org.springframework.ai.anthropic.AnthropicChatOptions;
import org.springframework.ai.anthropic.api.AnthropicApi;
import org.springframework.ai.bedrock.converse.BedrockChatOptions;
import org.springframework.ai.bedrock.converse.BedrockProxyChatModel;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.model.tool.ToolCallingManager;
import org.springframework.ai.ollama.OllamaChatModel;
import org.springframework.ai.ollama.api.OllamaApi;
import org.springframework.ai.ollama.api.OllamaChatOptions;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.openai.api.OpenAiApi;
import org.springframework.ai.retry.TransientAiException;
import org.springframework.retry.support.RetryTemplate;

/** Spring AI 1.1's clients. */
public final class SpringAi1 implements Clients {
  @Override
  public List<Api> apis() {
    return List.of(Api.values());
  }

  @Override
  public Mode strongest(Api api) {
    return api == Api.BEDROCK ? Mode.TOOL_CALL : Mode.STRICT_SCHEMA;
  }

  /** The client for Gemini takes a missing stop reason for a normal one. */
  @Override
  public boolean reportsAnEarlyEnd(Api api) {
    return api != Api.GEMINI;
  }

  @Override
  public Provider provider(Setup setup) {
    return SpringAiProvider.of(model(setup));
  }

  private static ChatModel model(Setup setup) {
    return switch (setup.api()) {
      case OPENAI ->
          OpenAiChatModel.builder()
              .openAiApi(OpenAiApi.builder().baseUrl(setup.url()).apiKey(setup.key()).build())
              .retryTemplate(retries(setup))
              .defaultOptions(
                  OpenAiChatOptions.builder()
                      .model(setup.model())
                      .temperature(setup.temperature())
                      .maxCompletionTokens(setup.cap())
                      .seed(setup.vendorOption())
                      .build())
              .build();
      case ANTHROPIC ->
          AnthropicChatModel.builder()
              .anthropicApi(AnthropicApi.builder().baseUrl(setup.url()).apiKey(setup.key()).build())
              .retryTemplate(retries(setup))
              .defaultOptions(
                  AnthropicChatOptions.builder()
                      .model(setup.model())
                      .temperature(setup.temperature())
                      .maxTokens(setup.cap())
                      .thinking(AnthropicApi.ThinkingType.ENABLED, setup.vendorOption())
                      .build())
              .build();
      case GEMINI ->
          GoogleGenAiChatModel.builder()
              .genAiClient(Google.client(setup))
              .retryTemplate(retries(setup))
              .defaultOptions(
                  GoogleGenAiChatOptions.builder()
                      .model(setup.model())
                      .temperature(setup.temperature())
                      .maxOutputTokens(setup.cap())
                      .thinkingBudget(setup.vendorOption())
                      .build())
              .build();
      case OLLAMA ->
          OllamaChatModel.builder()
              .ollamaApi(OllamaApi.builder().baseUrl(setup.url()).build())
              .retryTemplate(retries(setup))
              .defaultOptions(
                  OllamaChatOptions.builder()
                      .model(setup.model())
                      .temperature(setup.temperature())
                      .numPredict(setup.cap())
                      .seed(setup.vendorOption())
                      .build())
              .build();
      // Not by its builder, which asks the machine and then its metadata service for a region.
      case BEDROCK ->
          new BedrockProxyChatModel(
              Aws.client(setup),
              Aws.asyncClient(setup),
              BedrockChatOptions.builder()
                  .model(setup.model())
                  .temperature(setup.temperature())
                  .maxTokens(setup.cap())
                  .stopSequences(List.of("stop " + setup.vendorOption()))
                  .build(),
              ObservationRegistry.NOOP,
              ToolCallingManager.builder().build());
    };
  }

  /** As Spring AI's default, without its minutes of waiting. */
  private static RetryTemplate retries(Setup setup) {
    return RetryTemplate.builder()
        .maxAttempts(setup.retries() + 1)
        .retryOn(TransientAiException.class)
        .noBackoff()
        .build();
  }
}
