package dev.assay.integration.springboot;

import static dev.assay.support.Results.errorOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.ExtractionError;
import dev.assay.integration.springboot.BootApp.Stock;
import dev.assay.provider.Provider;
import dev.assay.provider.Reply;
import dev.assay.support.ModelServer;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.model.chat.request.ChatRequest;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.model.ChatResponse;
import org.springframework.ai.chat.model.Generation;
import org.springframework.beans.factory.config.BeanDefinitionCustomizer;
import org.springframework.beans.factory.support.AbstractBeanDefinition;

/** Each model here answers with its own name. */
class ModelChoiceTest {
  private static final BeanDefinitionCustomizer PRIMARY = bean -> bean.setPrimary(true);

  private final BootApp app = BootApp.of(Stock.class);

  private static String partNamed(String name) {
    return "{\"name\":\"" + name + "\",\"qty\":1}";
  }

  private void provider(String name, BeanDefinitionCustomizer... marks) {
    app.bean(name, Provider.class, request -> Reply.of(partNamed(name)), marks);
  }

  private void springAi(String name, BeanDefinitionCustomizer... marks) {
    var answer = new ChatResponse(List.of(new Generation(new AssistantMessage(partNamed(name)))));
    app.bean(name, ChatModel.class, prompt -> answer, marks);
  }

  private void langChain4j(String name, BeanDefinitionCustomizer... marks) {
    app.bean(
        name,
        dev.langchain4j.model.chat.ChatModel.class,
        new dev.langchain4j.model.chat.ChatModel() {
          @Override
          public dev.langchain4j.model.chat.response.ChatResponse doChat(ChatRequest request) {
            return dev.langchain4j.model.chat.response.ChatResponse.builder()
                .aiMessage(AiMessage.from(partNamed(name)))
                .build();
          }
        },
        marks);
  }

  private String whoAnswers() {
    try (var context = app.start()) {
      return BootApp.parts(context).extract("a part").orElseThrow().name();
    }
  }

  @Test
  void propertiesAloneAreEnough() {
    try (var server = ModelServer.replying(partNamed("server"))) {
      app.property("assay.model", "compatible:small")
          .property("assay.base-url", server.url())
          .property("assay.apiKey", "dummy")
          .property("assay.temperature", "0.5")
          .property("assay.reasoning-effort", "low");

      assertThat(whoAnswers()).isEqualTo("server");
      assertThat(server.requests().get(0).header("Authorization")).isEqualTo("Bearer dummy");
      assertThat(server.body(0).get("model").asText()).isEqualTo("small");
      assertThat(server.body(0).get("temperature").asDouble()).isEqualTo(0.5);
      assertThat(server.body(0).get("reasoning_effort").asText()).isEqualTo("low");
    }
  }

  @Test
  void theUsualVariablesFillInWhatThePropertiesLeaveOut() {
    try (var server = ModelServer.replying(partNamed("server"))) {
      app.property("assay.model", "groq:chosen")
          .variable("ASSAY_MODEL", "groq:overridden")
          .variable("ASSAY_BASE_URL", server.url())
          .variable("GROQ_API_KEY", "dummy");

      assertThat(whoAnswers()).isEqualTo("server");
      assertThat(server.requests().get(0).header("Authorization")).isEqualTo("Bearer dummy");
      assertThat(server.body(0).get("model").asText()).isEqualTo("chosen");
    }
  }

  @Test
  void oneVendorsKeyIsTheLastResort() {
    try (var server = ModelServer.start(ModelServer.error(401, "no"));
        var context =
            app.variable("OPENAI_API_KEY", "dummy")
                .variable("OPENAI_BASE_URL", server.url())
                .start()) {
      assertThat(errorOf(BootApp.parts(context).extract("a part")).kind())
          .isEqualTo(ExtractionError.Kind.ACCESS_DENIED);
      assertThat(server.requests()).hasSize(1);
    }
  }

  @Test
  void aSpringAiModelWinsOverAVendorsKey() {
    springAi("spring");
    app.variable("OPENAI_API_KEY", "dummy").variable("OPENAI_BASE_URL", "http://127.0.0.1:1");

    assertThat(whoAnswers()).isEqualTo("spring");
  }

  @Test
  void aLangChain4jModelIsUsed() {
    langChain4j("chain");

    assertThat(whoAnswers()).isEqualTo("chain");
  }

  @Test
  void theModelPropertyWinsOverChatModels() {
    springAi("spring");
    langChain4j("chain");
    try (var server = ModelServer.replying(partNamed("server"))) {
      app.property("assay.model", "compatible:m").property("assay.base-url", server.url());

      assertThat(whoAnswers()).isEqualTo("server");
    }
  }

  @Test
  void aProviderBeanWinsOverAllElseSoThatATestCanReplaceTheModel() {
    provider("own");
    springAi("spring");
    app.property("assay.model", "openai").property("assay.api-key", "${unset}");

    assertThat(whoAnswers()).isEqualTo("own");
  }

  @Test
  void noneStartsTheApplicationAndCallsNoModel() {
    springAi("spring");
    try (var context = app.variable("ASSAY_MODEL", "none").start()) {
      ExtractionError error = errorOf(BootApp.parts(context).extract("a part"));

      assertThat(error.kind()).isEqualTo(ExtractionError.Kind.MISCONFIGURED);
      assertThat(error.message()).contains("assay.model is none");
    }
  }

  @Test
  void twoChatModelsAreNamed() {
    springAi("first");
    springAi("second");
    langChain4j("third");

    assertThat(app.failure())
        .isEqualTo(
            "Assay cannot choose among the ChatModel beans first, second, third. Mark one as"
                + " @Primary, define a Provider bean, or set assay.model.");
  }

  @Test
  void thePrimaryChatModelIsChosenFromEitherFramework() {
    springAi("spring");
    langChain4j("chain", PRIMARY);

    assertThat(whoAnswers()).isEqualTo("chain");
  }

  @Test
  void twoProvidersAreNamed() {
    provider("cheap");
    provider("strong");

    assertThat(app.failure())
        .isEqualTo(
            "Assay cannot choose among the Provider beans cheap, strong. Mark one as @Primary.");
  }

  @Test
  void beansThatStandBackFromInjectionAreNotChosen() {
    provider("qualified", bean -> ((AbstractBeanDefinition) bean).setDefaultCandidate(false));
    springAi("spare", bean -> bean.setFallback(true));
    springAi("usual");

    assertThat(whoAnswers()).isEqualTo("usual");
  }

  @Test
  void aSettingThatAChatModelWouldIgnoreIsRefused() {
    springAi("spring");

    assertThat(app.property("assay.temperature", "0").failure())
        .isEqualTo(
            "assay.temperature does not apply to the ChatModel bean spring. Remove it, or set"
                + " assay.model too.");
  }

  @Test
  void aMissingModelSaysWhatToSet() {
    assertThat(app.failure())
        .startsWith("No model is configured.")
        .contains("set assay.model to vendor:model", "define a ChatModel or Provider bean");
  }

  @Test
  void aModelThatCannotBeReachedNamesTheProperty() {
    assertThat(withModel("anthropic").failure())
        .isEqualTo("anthropic needs a key. Set assay.api-key or ANTHROPIC_API_KEY.");
    assertThat(withModel("gpt-6-luna").failure())
        .startsWith("assay.model must be none or vendor:model");
    assertThat(withModel("openai").property("assay.api-key", "${unset}").failure())
        .contains("placeholder 'unset'");
    assertThat(withModel("openai").property("assay.api-key", "sécret").failure())
        .startsWith("assay.api-key cannot be used.")
        .doesNotContain("sécret");
  }

  private static BootApp withModel(String model) {
    return BootApp.of(Stock.class).property("assay.model", model);
  }
}
