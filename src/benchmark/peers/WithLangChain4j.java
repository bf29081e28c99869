package dev.assay.benchmark.peer;

import dev.assay.benchmark.contender.Contender;
import dev.assay.benchmark.contender.Validated;
import dev.assay.support.Invoice;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.service.AiServices;

/** An AI service with a strict JSON schema. */
public final class WithLangChain4j implements Contender {
  /** LangChain4j implements this. */
  public interface Service {
    Invoice extract(String text);
  }

  private final Service service;

  public WithLangChain4j(String baseUrl) {
    service =
        AiServices.create(
            Service.class,
            OpenAiChatModel.builder()
                .baseUrl(baseUrl)
                .apiKey(KEY)
                .modelName(MODEL)
                .supportedCapabilities(Capability.RESPONSE_FORMAT_JSON_SCHEMA)
                .strictJsonSchema(true)
                .build());
  }

  @Override
  public Invoice extract(String text) {
    return service.extract(text);
  }

  /** With Bean Validation. */
  public static final class AndValidation extends Validated {
    public AndValidation(String baseUrl) {
      super(new WithLangChain4j(baseUrl));
    }
  }
}
