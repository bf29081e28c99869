package dev.assay.internal.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Attachment;
import dev.assay.provider.Message;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.ToolCall;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;

/**
 * A request with everything else that decides its body.
 *
 * @param mediaDeclared whether the user has said which attachments the model takes
 */
public record ApiCall(
    Request request,
    String model,
    boolean forcesTool,
    boolean mediaDeclared,
    ModelOptions options,
    Set<Adjustment> adjustments) {
  /** The description of the tool whose parameters are the schema. */
  public static final String TOOL_DESCRIPTION = "Call this once, with the whole answer.";

  public ApiCall with(Set<Adjustment> more) {
    Set<Adjustment> all = EnumSet.noneOf(Adjustment.class);
    all.addAll(adjustments);
    all.addAll(more);
    return new ApiCall(request, model, forcesTool, mediaDeclared, options, all);
  }

  public boolean has(Adjustment adjustment) {
    return adjustments.contains(adjustment);
  }

  public boolean asksForLogprobs() {
    return request.wantsTokenProbabilities()
        && !has(Adjustment.NO_LOGPROBS)
        && !has(Adjustment.NO_LOGPROBS_ONCE);
  }

  public boolean streams() {
    return !has(Adjustment.NO_STREAM);
  }

  /** Takes the messages in order. One that follows tool calls is the result of each of them. */
  public void forEachTurn(
      Consumer<Message> user, Consumer<Reply> model, BiConsumer<ToolCall, String> result) {
    List<ToolCall> open = List.of();
    for (Message message : request.messages()) {
      if (message.reply().isPresent()) {
        model.accept(message.reply().get());
      } else if (open.isEmpty()) {
        user.accept(message);
      } else {
        open.forEach(call -> result.accept(call, message.text()));
      }
      open = message.reply().map(Reply::toolCalls).orElse(List.of());
    }
  }

  public boolean hasAttachments() {
    return request.messages().stream().anyMatch(message -> !message.attachments().isEmpty());
  }

  /** The schema's own bytes, since servers cache what they compile from them. */
  public JsonNode schema() {
    return WireJson.verbatim(request.schema());
  }

  /** The one tool, with its schema under the key that the API uses. */
  public ObjectNode tool(String schemaKey) {
    return Json.object()
        .put("name", request.schemaName())
        .put("description", TOOL_DESCRIPTION)
        .set(schemaKey, schema());
  }

  public static String base64(Attachment attachment) {
    return Base64.getEncoder().encodeToString(attachment.bytes());
  }

  /** A user's turn in OpenAI's two APIs: plain text, or a part for each file and then the text. */
  public static JsonNode content(
      Message message,
      String textType,
      BiConsumer<ObjectNode, String> image,
      UnaryOperator<ObjectNode> file) {
    if (message.attachments().isEmpty()) {
      return TextNode.valueOf(message.text());
    }
    ArrayNode parts = Json.array();
    for (Attachment attachment : message.attachments()) {
      String url = "data:" + attachment.mediaType() + ";base64," + base64(attachment);
      if (isImage(attachment)) {
        image.accept(parts.addObject(), url);
      } else {
        file.apply(parts.addObject())
            .put("filename", "document-" + parts.size() + ".pdf")
            .put("file_data", url);
      }
    }
    return parts.add(WireJson.textPart(textType, message.text()));
  }

  public static boolean isImage(Attachment attachment) {
    return attachment.mediaType().startsWith("image/");
  }
}
