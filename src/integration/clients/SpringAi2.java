package dev.assay.integration;

import dev.assay.integration.springai.SpringAiProvider;
import dev.assay.provider.Provider;
import java.time.Duration;
import java.util.List;
import org.springframework.ai.anthropic.AnthropicChatModel;
import org.springframework.ai.anthropic.AnthropicChatOptions;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatModel;
import org.springframework.ai.google.genai.GoogleGenAiChatOptions;
import org.springframework.ai.ollama.OllamaChatModel;
import org.springframework.ai.ollama.api.OllamaApi;
import org.springframework.ai.ollama.api.OllamaChatOptions;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;
import org.springframework.ai.retry.TransientAiException;
import org.springframework.core.retry.RetryPolicy;
import org.springframework.core.retry.RetryTemplate;

/** Spring AI 2's clients. */
public final class SpringAi2 implements Clients {
  @Override
  public List<Api> apis() {
    return List.of(Api.OPENAI, Api.ANTHROPIC, Api.GEMINI, Api.OLLAMA);
  }

  /** The client for Gemini takes a missing stop reason for a normal one. */
  @Override
  public boolean reportsAnEarlyEnd(Api api) {
    return api != Api.GEMINI;
  }

  @Override
  public boolean keepsHeaders(Api api) {
    return api == Api.OPENAI || api == Api.ANTHROPIC;
  }

  @Override
  public Provider provider(Setup setup) {
    return SpringAiProvider.of(model(setup));
  }

  private static ChatModel model(Setup setup) {
    return switch (setup.api()) {
      case OPENAI ->
          OpenAiChatModel.builder()
              .options(
                  OpenAiChatOptions.builder()
                      .baseUrl(setup.url() + "/v1")
                      .apiKey(setup.key())
                      .maxRetries(setup.retries())
                      .model(setup.model())
                      .temperature(setup.temperature())
                      .maxCompletionTokens(setup.cap())
                      .seed(setup.vendorOption())
                      .build())
              .build();
      case ANTHROPIC ->
          AnthropicChatModel.builder()
              .options(
                  AnthropicChatOptions.builder()
                      .baseUrl(setup.url())
                      .apiKey(setup.key())
                      .maxRetries(setup.retries())
                      .model(setup.model())
                      .temperature(setup.temperature())
                      .maxTokens(setup.cap())
                      .thinkingEnabled(setup.vendorOption())
                      .build())
              .build();
      case GEMINI ->
          GoogleGenAiChatModel.builder()
              .genAiClient(Google.client(setup))
              .retryTemplate(retries(setup))
              .options(
                  GoogleGenAiChatOptions.builder()
                      .model(setup.model())
                      .temperature(setup.temperature())
                      .maxTokens(setup.cap())
                      .thinkingBudget(setup.vendorOption())
                      .build())
              .build();
      case OLLAMA ->
          OllamaChatModel.builder()
              .ollamaApi(OllamaApi.builder().baseUrl(setup.url()).build())
              .retryTemplate(retries(setup))
              .options(
                  OllamaChatOptions.builder()
                      .model(setup.model())
                      .temperature(setup.temperature())
                      .numPredict(setup.cap())
                      .seed(setup.vendorOption())
                      .build())
              .build();
      case BEDROCK -> throw new IllegalArgumentException("See SpringAi2Bedrock");
    };
  }

  /** As Spring AI's default, without its minutes of waiting. */
  private static RetryTemplate retries(Setup setup) {
    return new RetryTemplate(
        RetryPolicy.builder()
            .maxRetries(setup.retries())
            .includes(TransientAiException.class)
            .delay(Duration.ofMillis(1))
            .build());
  }
}
