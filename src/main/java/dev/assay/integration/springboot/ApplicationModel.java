package dev.assay.integration.springboot;

import dev.assay.integration.langchain4j.LangChain4jProvider;
import dev.assay.integration.springai.SpringAiProvider;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.springframework.ai.chat.model.ChatModel;

/** Finds the model among an application's beans and properties. */
record ApplicationModel(BeanLookup beans, AssayProperties properties) {
  /** What was configured for Assay wins over a chat model, which may be there for other uses. */
  Provider provider() {
    return beans
        .one(Provider.class)
        .or(this::named)
        .or(this::chatModel)
        .orElseGet(properties::provider);
  }

  private Optional<Provider> named() {
    String model = properties.text("model");
    if (model.equalsIgnoreCase("none")) {
      return Optional.of(ApplicationModel::refuse);
    }
    return model.isEmpty() ? Optional.empty() : Optional.of(properties.provider());
  }

  private static Reply refuse(Request request) throws ProviderException {
    throw ProviderException.of(
        ProviderException.Kind.MISCONFIGURED, "assay.model is none, so no model is called");
  }

  private Optional<Provider> chatModel() {
    List<String> springAi =
        BeanLookup.hasClass("org.springframework.ai.chat.model.ChatModel")
            ? beans.namesOf(ChatModel.class)
            : List.of();
    List<String> names = new ArrayList<>(springAi);
    if (BeanLookup.hasClass("dev.langchain4j.model.chat.ChatModel")) {
      names.addAll(beans.namesOf(dev.langchain4j.model.chat.ChatModel.class));
    }
    return beans
        .choose(names, "ChatModel", ", define a Provider bean, or set assay.model")
        .map(name -> adapt(name, springAi.contains(name)));
  }

  private Provider adapt(String name, boolean isSpringAi) {
    Optional<String> setting = properties.providerSetting();
    if (setting.isPresent()) {
      throw new IllegalStateException(
          "%s does not apply to the ChatModel bean %s. Remove it, or set assay.model too."
              .formatted(setting.get(), name));
    }
    Object model = beans.factory().getBean(name);
    if (isSpringAi) {
      return SpringAiProvider.of((ChatModel) model);
    }
    return LangChain4jProvider.of((dev.langchain4j.model.chat.ChatModel) model);
  }
}
