package dev.assay.benchmark.peer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.ser.std.ToStringSerializer;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.langchain4j.model.chat.Capability;
import dev.langchain4j.model.chat.ChatModel;
import dev.langchain4j.model.chat.listener.ChatModelListener;
import dev.langchain4j.model.chat.listener.ChatModelResponseContext;
import dev.langchain4j.model.openai.OpenAiChatModel;
import dev.langchain4j.model.output.TokenUsage;
import dev.langchain4j.service.AiServices;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;

/**
 * LangChain4j's side of the accuracy suite: an AI service with a strict JSON schema. It reads a job
 * from the first file, and writes an answer for each text to the second.
 */
public final class AnswersOfLangChain4j implements ChatModelListener {
  private static final ObjectMapper JSON =
      new ObjectMapper()
          .registerModule(
              new SimpleModule().addSerializer(LocalDate.class, ToStringSerializer.instance));

  private final ArrayNode answers = JSON.createArrayNode();

  public static void main(String[] files) throws IOException, ReflectiveOperationException {
    JsonNode job = JSON.readTree(new File(files[0]));
    JSON.writeValue(new File(files[1]), new AnswersOfLangChain4j().answer(job));
  }

  private ArrayNode answer(JsonNode job) throws ReflectiveOperationException {
    Class<?> type = Class.forName(job.get("service").asText());
    Method extract = type.getMethod("extract", String.class);
    Object service =
        AiServices.builder(type)
            .chatModel(model(job))
            .systemMessageProvider(memory -> job.get("instructions").asText())
            .chatRequestTransformer(
                request -> {
                  List<ChatMessage> messages = new ArrayList<>(request.messages());
                  messages.addAll(1, turns(job.get("examples"), extract.getReturnType()));
                  return request.toBuilder().messages(messages).build();
                })
            .build();
    for (JsonNode text : job.get("texts")) {
      ObjectNode answer = answers.addObject();
      try {
        answer.putPOJO("value", extract.invoke(service, text.asText()));
      } catch (InvocationTargetException e) {
        answer.put("error", e.getCause().toString());
      }
    }
    return answers;
  }

  private ChatModel model(JsonNode job) {
    return OpenAiChatModel.builder()
        .baseUrl(job.get("url").asText())
        .apiKey("none")
        .modelName(job.get("model").asText())
        .supportedCapabilities(Capability.RESPONSE_FORMAT_JSON_SCHEMA)
        .strictJsonSchema(true)
        .temperature(0.0)
        .maxTokens(job.get("maxOutputTokens").asInt())
        .timeout(Duration.ofHours(1))
        .listeners(List.of(this))
        .build();
  }

  /** Each example as an earlier turn, with dates in the form that LangChain4j asks for. */
  private static List<ChatMessage> turns(JsonNode examples, Class<?> record) {
    List<ChatMessage> turns = new ArrayList<>();
    for (JsonNode example : examples) {
      ObjectNode answer = JSON.createObjectNode();
      for (var component : record.getRecordComponents()) {
        JsonNode label = example.get("expected").get(component.getName());
        if (component.getType() == LocalDate.class && label.isTextual()) {
          LocalDate date = LocalDate.parse(label.asText());
          answer
              .putObject(component.getName())
              .put("year", date.getYear())
              .put("month", date.getMonthValue())
              .put("day", date.getDayOfMonth());
        } else {
          answer.set(component.getName(), label);
        }
      }
      turns.add(UserMessage.from(example.get("text").asText()));
      turns.add(AiMessage.from(answer.toString()));
    }
    return turns;
  }

  @Override
  public void onResponse(ChatModelResponseContext context) {
    TokenUsage usage = context.chatResponse().tokenUsage();
    ((ObjectNode) answers.get(answers.size() - 1))
        .put("inputTokens", usage.inputTokenCount())
        .put("outputTokens", usage.outputTokenCount());
  }
}
