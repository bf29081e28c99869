package dev.assay.integration.springai;

import static dev.assay.internal.chatmodel.Reflective.call;
import static dev.assay.internal.chatmodel.Reflective.read;
import static dev.assay.internal.chatmodel.Reflective.set;
import static dev.assay.internal.chatmodel.Reflective.settable;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.chatmodel.Backend;
import dev.assay.internal.chatmodel.OptionsFingerprint;
import dev.assay.internal.chatmodel.RawSchema;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.wire.ApiCall;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Mode;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Request;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.springframework.ai.chat.model.ChatModel;
import org.springframework.ai.chat.prompt.ChatOptions;
import org.springframework.ai.model.tool.ToolCallingChatOptions;
import org.springframework.ai.tool.ToolCallback;
import org.springframework.ai.tool.definition.ToolDefinition;

/**
 * A model's own options, and a copy of them for each call. Spring AI 2 changes options through a
 * builder, and Spring AI 1 through setters of the same names, so they are set by name.
 */
final class SpringAiOptions {
  private final ChatOptions own;
  private final String model;
  private final Backend backend;

  SpringAiOptions(ChatModel chatModel) {
    own =
        read(chatModel, ChatOptions.class, "defaultOptions", "options")
            .orElseGet(() -> ChatOptions.builder().build());
    model = Objects.requireNonNullElse(own.getModel(), chatModel.getClass().getName());
    String client = own.getClass().getName();
    if (read(own, Boolean.class, "isMicrosoftFoundry").orElse(false)) {
      backend = Backend.AZURE;
    } else {
      backend =
          client.startsWith("org.springframework.") ? Backend.of(client, model) : Backend.OTHER;
    }
  }

  Backend backend() {
    return backend;
  }

  /** The application's tools. Spring AI 1 puts them back into a call that has none. */
  Set<String> ownTools() {
    Set<String> names = new HashSet<>();
    read(own, Set.class, "toolNames")
        .ifPresent(all -> ((Set<?>) all).forEach(name -> names.add((String) name)));
    if (own instanceof ToolCallingChatOptions calling && calling.getToolCallbacks() != null) {
      calling.getToolCallbacks().forEach(tool -> names.add(tool.getToolDefinition().name()));
    }
    return names;
  }

  Capabilities capabilities() {
    Capabilities offered =
        backend.capabilities(model, this::canAskIn, completionCap().orElse(own.getMaxTokens()));
    return offered
        .withForcesTool(offered.forcesTool() && forceTool(draft()))
        .withDeterministic(Objects.equals(own.getTemperature(), 0.0))
        .withOptionsLabel("Spring AI options " + OptionsFingerprint.of(own));
  }

  private boolean canAskIn(Mode mode) {
    return askIn(draft(), Request.of(mode, "", List.of()));
  }

  ChatOptions forCall(Request request, boolean forcesTool) throws ProviderException {
    Object draft = draft();
    if (!askIn(draft, request)) {
      throw ProviderException.of(
          ProviderException.Kind.MODE_REJECTED,
          own.getClass().getSimpleName() + " cannot ask for this schema in " + request.mode());
    }
    if (request.mode() == Mode.TOOL_CALL && forcesTool) {
      forceTool(draft);
    }
    boolean asCompletionTokens =
        completionCap().isPresent()
            || (own.getMaxTokens() == null && backend.capsCompletionTokens());
    if (!asCompletionTokens || !set(draft, "maxCompletionTokens", request.maxOutputTokens())) {
      set(draft, "maxTokens", request.maxOutputTokens());
    }
    return draft instanceof ChatOptions copy ? copy : (ChatOptions) call(draft, "build");
  }

  private Optional<Integer> completionCap() {
    return read(own, Integer.class, "maxCompletionTokens");
  }

  /** A builder or a copy, without the application's tools: a document must not get to run them. */
  private Object draft() {
    Object draft = read(own, Object.class, "mutate").orElseGet(() -> call(own, "copy"));
    set(draft, "toolCallbacks", List.of());
    set(draft, "toolNames", Set.of());
    if (read(own, Object.class, "toolChoice").isPresent()) {
      set(draft, "toolChoice", null);
    }
    set(draft, "internalToolExecutionEnabled", false);
    return draft;
  }

  /** Says whether these options have a way to. */
  private boolean askIn(Object draft, Request request) {
    if ((request.mode() == Mode.STRICT_SCHEMA || request.mode() == Mode.TOOL_CALL)
        && wouldDamage(request.schema())) {
      return false;
    }
    return switch (request.mode()) {
      case STRICT_SCHEMA ->
          backend == Backend.OLLAMA
              ? set(draft, "format", RawSchema.asMap(request.schema()))
              : set(draft, "outputSchema", request.schema());
      case TOOL_CALL -> set(draft, "toolCallbacks", List.of(new AnswerTool(request)));
      case JSON_MODE ->
          set(draft, "format", "json")
              || set(draft, "responseMimeType", "application/json")
              || askForJsonObject(draft);
      case PROMPTED -> true;
    };
  }

  /** Two clients copy a schema in part: they lose its references, and Gemini's its maps too. */
  private boolean wouldDamage(String schema) {
    JsonNode tree = RawSchema.asTree(schema);
    return switch (backend) {
      case ANTHROPIC -> tree.has("$defs");
      case GEMINI ->
          Schemas.hasReferences(tree)
              || tree.findValues("additionalProperties").stream().anyMatch(JsonNode::isObject)
              || tree.findValues("type").stream().anyMatch(JsonNode::isArray);
      default -> false;
    };
  }

  /**
   * Each client of an API like OpenAI's has its own class for the format, built in the same way.
   */
  private static boolean askForJsonObject(Object draft) {
    Class<?> format = settable(draft, "responseFormat").orElse(Object.class);
    if (Arrays.stream(format.getMethods()).noneMatch(each -> each.getName().equals("builder"))) {
      return false;
    }
    Object builder = call(format, "builder");
    return settable(builder, "type").filter(Class::isEnum).stream()
        .flatMap(type -> Arrays.stream(type.getEnumConstants()))
        .filter(type -> ((Enum<?>) type).name().equals("JSON_OBJECT"))
        .anyMatch(
            type ->
                set(builder, "type", type) && set(draft, "responseFormat", call(builder, "build")));
  }

  private static boolean forceTool(Object draft) {
    return set(draft, "toolChoice", "required");
  }

  /** The tool whose arguments are the answer. It is declared, and never run. */
  private record AnswerTool(Request request) implements ToolCallback {
    @Override
    public ToolDefinition getToolDefinition() {
      return ToolDefinition.builder()
          .name(request.schemaName())
          .description(ApiCall.TOOL_DESCRIPTION)
          .inputSchema(request.schema())
          .build();
    }

    @Override
    public String call(String arguments) {
      throw new IllegalStateException("The chat model must return tool calls, and not run them");
    }
  }
}
