package dev.assay.integration.langchain4j;

import static java.util.Objects.requireNonNullElse;

import dev.assay.internal.chatmodel.Backend;
import dev.assay.internal.chatmodel.OptionsFingerprint;
import dev.assay.internal.chatmodel.Reflective;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Mode;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.StreamingChatModel;
import dev.langchain4j.model.chat.request.ChatRequestParameters;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out what a LangChain4j model can do. */
final class LangChain4jModels {
  /** Their clients send any schema, though they say so only when the application tells them to. */
  private static final Set<String> TAKE_SCHEMAS =
      Set.of("OPEN_AI", "ANTHROPIC", "AMAZON_BEDROCK", "GOOGLE_AI_GEMINI", "OLLAMA");

  private LangChain4jModels() {}

  static Backend backendOf(ChatModel model) {
    return Backend.of(model.provider().name(), nameOf(model));
  }

  static Capabilities capabilitiesOf(ChatModel model, @Nullable StreamingChatModel streaming) {
    Backend backend = backendOf(model);
    ChatRequestParameters own = model.defaultRequestParameters();
    Integer cap =
        Reflective.read(own, Integer.class, "maxCompletionTokens").orElse(own.maxOutputTokens());
    Capabilities offered =
        backend.capabilities(nameOf(model), mode -> canAskIn(mode, model, backend), cap);
    return offered
        .withForcesTool(offered.forcesTool() && backend != Backend.OTHER && !thinks(own))
        .withDeterministic(Objects.equals(own.temperature(), 0.0))
        .withOptionsLabel("LangChain4j options " + optionsOf(model, streaming));
  }

  /** A streaming model counts only if its settings differ. */
  private static String optionsOf(ChatModel model, @Nullable StreamingChatModel streaming) {
    ChatRequestParameters parameters = model.defaultRequestParameters();
    Object settings = settingsOf(model, parameters);
    String whole = OptionsFingerprint.of(List.of(parameters, settings));
    if (streaming == null) {
      return whole;
    }
    ChatRequestParameters itsParameters = streaming.defaultRequestParameters();
    Object itsSettings = settingsOf(streaming, itsParameters);
    return OptionsFingerprint.agree(parameters, itsParameters)
            && OptionsFingerprint.agree(settings, itsSettings)
        ? whole
        : whole + ", streaming " + OptionsFingerprint.of(List.of(itsParameters, itsSettings));
  }

  /** LangChain4j's models keep some settings, such as Gemini's seed, out of their parameters. */
  private static Object settingsOf(Object model, ChatRequestParameters parameters) {
    return isLangChain4js(model) ? model : parameters;
  }

  private static boolean canAskIn(Mode mode, ChatModel model, Backend backend) {
    return switch (mode) {
      case STRICT_SCHEMA ->
          TAKE_SCHEMAS.contains(model.provider().name())
              || model.supportedCapabilities().contains(Capability.RESPONSE_FORMAT_JSON_SCHEMA);
      case TOOL_CALL -> backend != Backend.OTHER || isLangChain4js(model);
      case JSON_MODE -> backend != Backend.OTHER;
      case PROMPTED -> true;
    };
  }

  /** Claude refuses a forced tool while it is told to think. */
  private static boolean thinks(ChatRequestParameters own) {
    return Reflective.read(
            own,
            String.class,
            "thinkingType",
            "additionalModelRequestFields.thinking.type",
            "additionalModelRequestFields.reasoning_config.type")
        .filter(type -> !type.equals("disabled"))
        .isPresent();
  }

  private static String nameOf(ChatModel model) {
    return requireNonNullElse(
        model.defaultRequestParameters().modelName(), model.getClass().getName());
  }

  private static boolean isLangChain4js(Object model) {
    return model.getClass().getName().startsWith("dev.langchain4j.");
  }
}
