package dev.assay.internal.storage.recording;

import dev.assay.internal.support.json.Fingerprint;
import dev.assay.provider.Attachment;
import dev.assay.provider.Message;
import dev.assay.provider.Mode;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.ToolCall;
import java.util.Arrays;
import java.util.Base64;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What identifies a request: all that the model is told, and not the time left.
 *
 * @param messages each as {@link #spell} gives it
 */
record Question(Prompt prompt, List<String> messages, int maxOutputTokens) {
  /** Keeps each conversation together, a repair after what it repairs. */
  static final Comparator<Question> ORDER =
      Comparator.comparing(Question::prompt, Prompt.ORDER)
          .thenComparing(question -> question.messages.toArray(String[]::new), Arrays::compare)
          .thenComparingInt(Question::maxOutputTokens);

  /** The part of a request that is the same for every input. */
  record Prompt(Mode mode, String schemaName, String schema, String system) {
    static final Comparator<Prompt> ORDER =
        Comparator.comparing(Prompt::schemaName)
            .thenComparing(Prompt::mode)
            .thenComparing(Prompt::system)
            .thenComparing(Prompt::schema);
  }

  static Question of(Request request) {
    return new Question(
        new Prompt(request.mode(), request.schemaName(), request.schema(), request.system()),
        request.messages().stream().map(Question::spell).toList(),
        request.maxOutputTokens());
  }

  /** The text, then a line for each attachment and tool call. Roles alternate, so need no mark. */
  private static String spell(Message message) {
    StringBuilder spelled = new StringBuilder(message.text());
    for (Attachment attachment : message.attachments()) {
      String hash = Fingerprint.of(Base64.getEncoder().encodeToString(attachment.bytes()));
      spelled.append("\n[attachment %s %s]".formatted(attachment.mediaType(), hash));
    }
    for (ToolCall call : message.reply().map(Reply::toolCalls).orElse(List.of())) {
      spelled.append("\n[tool call %s]".formatted(call.arguments()));
    }
    return spelled.toString();
  }

  /** Every part under the name that a person knows it by. */
  Map<String, String> parts() {
    Map<String, String> parts = new LinkedHashMap<>();
    parts.put("mode", prompt.mode.name());
    parts.put("schema name", prompt.schemaName);
    parts.put("schema", prompt.schema);
    parts.put("system prompt", prompt.system);
    for (int i = 0; i < messages.size(); i++) {
      parts.put("message " + (i + 1), messages.get(i));
    }
    parts.put("output cap", Integer.toString(maxOutputTokens));
    return parts;
  }
}
