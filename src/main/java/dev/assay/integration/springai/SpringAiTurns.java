package dev.assay.integration.springai;

import dev.assay.internal.chatmodel.TurnWriter;
import dev.assay.provider.Attachment;
import dev.assay.provider.ToolCall;
import java.util.ArrayList;
import java.util.List;
import org.springframework.ai.chat.messages.AssistantMessage;
import org.springframework.ai.chat.messages.Message;
import org.springframework.ai.chat.messages.SystemMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage;
import org.springframework.ai.chat.messages.ToolResponseMessage.ToolResponse;
import org.springframework.ai.chat.messages.UserMessage;
import org.springframework.ai.content.Media;
import org.springframework.core.io.ByteArrayResource;
import org.springframework.util.MimeType;

/** Writes turns as Spring AI's messages. */
record SpringAiTurns(String tool) implements TurnWriter<Message> {
  @Override
  public Message system(String text) {
    return new SystemMessage(text);
  }

  @Override
  public Message user(dev.assay.provider.Message message) {
    List<Media> media = new ArrayList<>();
    for (Attachment attachment : message.attachments()) {
      media.add(
          Media.builder()
              .mimeType(MimeType.valueOf(attachment.mediaType()))
              .data(new ByteArrayResource(attachment.bytes())) // the one overload in both versions
              .name("document-" + (media.size() + 1)) // Bedrock takes no dot in it
              .build());
    }
    return UserMessage.builder().text(message.text()).media(media).build();
  }

  @Override
  public Message assistant(String text, List<ToolCall> calls) {
    return AssistantMessage.builder()
        .content(text)
        .toolCalls(
            calls.stream()
                .map(
                    call ->
                        new AssistantMessage.ToolCall(
                            call.id(), "function", tool, call.arguments()))
                .toList())
        .build();
  }

  @Override
  public List<Message> results(List<ToolCall> calls, String text) {
    List<ToolResponse> responses =
        calls.stream().map(call -> new ToolResponse(call.id(), tool, text)).toList();
    return List.of(ToolResponseMessage.builder().responses(responses).build());
  }
}
