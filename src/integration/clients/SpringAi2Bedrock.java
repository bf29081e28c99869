package dev.assay.integration;

import dev.assay.integration.springai.SpringAiProvider;
import dev.assay.provider.Provider;
import io.micrometer.observation.ObservationRegistry;
import java.util.List;
import org.springframework.ai.bedrock.converse.BedrockChatOptions;
import org.springframework.ai.bedrock.converse.BedrockProxyChatModel;
import org.springframework.ai.model.tool.ToolCallingManager;

/** Spring AI 2's client for Bedrock. */
public final class SpringAi2Bedrock implements Clients {
  @Override
  public List<Api> apis() {
    return List.of(Api.BEDROCK);
  }

  @Override
  public Provider provider(Setup setup) {
    // Not by its builder, which asks the machine and then its metadata service for a region.
    return SpringAiProvider.of(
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
            ToolCallingManager.builder().build()));
  }
}
