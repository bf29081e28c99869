package dev.assay.benchmark.peer;

import dev.assay.benchmark.contender.Contender;
import dev.assay.benchmark.contender.Validated;
import dev.assay.support.Invoice;
import org.springframework.ai.chat.client.ChatClient;
import org.springframework.ai.chat.client.advisor.StructuredOutputValidationAdvisor;
import org.springframework.ai.chat.client.advisor.api.Advisor;
import org.springframework.ai.converter.BeanOutputConverter;
import org.springframework.ai.openai.OpenAiChatModel;
import org.springframework.ai.openai.OpenAiChatOptions;

/** A chat client with the provider's structured output, and a converter that is made once. */
public final class WithSpringAi implements Contender {
  private final BeanOutputConverter<Invoice> converter = new BeanOutputConverter<>(Invoice.class);
  private final ChatClient client;

  public WithSpringAi(String baseUrl) {
    this(baseUrl, new Advisor[0]);
  }

  private WithSpringAi(String baseUrl, Advisor... advisors) {
    OpenAiChatOptions options =
        OpenAiChatOptions.builder().baseUrl(baseUrl).apiKey(KEY).model(MODEL).build();
    client =
        ChatClient.builder(OpenAiChatModel.builder().options(options).build())
            .defaultAdvisors(advisors)
            .build();
  }

  @Override
  public Invoice extract(String text) {
    return client
        .prompt()
        .user(text)
        .call()
        .entity(converter, ChatClient.EntityParamSpec::useProviderStructuredOutput);
  }

  /** With Spring AI's own check against the schema, which repairs, and with Bean Validation. */
  public static final class AndValidation extends Validated {
    public AndValidation(String baseUrl) {
      super(
          new WithSpringAi(
              baseUrl,
              StructuredOutputValidationAdvisor.builder().outputType(Invoice.class).build()));
    }
  }
}
