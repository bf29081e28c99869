package dev.assay.integration.langchain4j;

import dev.assay.internal.chatmodel.TurnWriter;
import dev.assay.internal.wire.ApiCall;
import dev.assay.provider.Attachment;
import dev.assay.provider.Message;
import dev.assay.provider.ToolCall;
import dev.langchain4j.agent.tool.ToolExecutionRequest;
import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.ChatMessage;
import dev.langchain4j.data.message.Content;
import dev.langchain4j.data.message.ImageContent;
import dev.langchain4j.data.message.PdfFileContent;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.TextContent;
import dev.langchain4j.data.message.ToolExecutionResultMessage;
import dev.langchain4j.data.message.UserMessage;
import java.util.ArrayList;
import java.util.List;

/** Writes turns as LangChain4j's messages. */
record LangChain4jTurns(String tool) implements TurnWriter<ChatMessage> {
  @Override
  public ChatMessage system(String text) {
    return SystemMessage.from(text);
  }

  @Override
  public ChatMessage user(Message message) {
    List<Content> contents = new ArrayList<>();
    message.attachments().forEach(attachment -> contents.add(content(attachment)));
    if (contents.isEmpty() || !message.text().isBlank()) {
      contents.add(TextContent.from(message.text()));
    }
    return UserMessage.from(contents);
  }

  private static Content content(Attachment attachment) {
    String data = ApiCall.base64(attachment);
    // OpenAI's default detail is automatic; LangChain4j's is low, which cannot read a page.
    return ApiCall.isImage(attachment)
        ? ImageContent.from(data, attachment.mediaType(), ImageContent.DetailLevel.AUTO)
        : PdfFileContent.from(data, attachment.mediaType());
  }

  @Override
  public ChatMessage assistant(String text, List<ToolCall> calls) {
    return AiMessage.builder()
        .text(text.isBlank() ? null : text)
        .toolExecutionRequests(calls.stream().map(this::request).toList())
        .build();
  }

  @Override
  public List<ChatMessage> results(List<ToolCall> calls, String text) {
    return calls.stream()
        .<ChatMessage>map(call -> ToolExecutionResultMessage.from(request(call), text))
        .toList();
  }

  private ToolExecutionRequest request(ToolCall call) {
    return ToolExecutionRequest.builder()
        .id(call.id())
        .name(tool)
        .arguments(call.arguments())
        .build();
  }
}
