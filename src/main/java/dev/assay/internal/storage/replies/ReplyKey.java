package dev.assay.internal.storage.replies;

import dev.assay.internal.support.json.Fingerprint;
import dev.assay.provider.Attachment;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Message;
import dev.assay.provider.Mode;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.ToolCall;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.List;

/**
 * The SHA-256 of all that a model is sent. It is part of the stored format: a change to how it is
 * made would have users pay for every reply again.
 */
public record ReplyKey(String hex) {
  public static ReplyKey of(Capabilities model, Request request) {
    Fields fields =
        new Fields()
            .add(model.vendor())
            .add(model.model())
            .add(model.optionsLabel())
            .add(model.isDeterministic()) // a temperature of zero, which the options leave out
            .add(request.mode().name())
            .add(request.mode() == Mode.TOOL_CALL && model.forcesTool())
            .add(request.system())
            .add(request.schemaName())
            .add(request.schema())
            .add(request.maxOutputTokens())
            .add(request.wantsTokenProbabilities());
    for (Message message : request.messages()) {
      fields.add(message.text()).add(message.attachments().size());
      for (Attachment attachment : message.attachments()) {
        fields.add(attachment.mediaType()).add(attachment.bytes());
      }
      List<ToolCall> calls = message.reply().map(Reply::toolCalls).orElse(List.of());
      fields.add(message.reply().flatMap(Reply::state).orElse("")).add(calls.size());
      calls.forEach(call -> fields.add(call.id()).add(call.arguments()));
    }
    return fields.key();
  }

  /** The key for the same request when it is sent once more, in the hope of a better reply. */
  public ReplyKey next() {
    return new Fields().add(hex).key();
  }

  /** Each field follows its length, so that no two requests give the same bytes. */
  private static final class Fields {
    private final MessageDigest digest = Fingerprint.sha256();

    Fields add(boolean flag) {
      return add(flag ? 1 : 0);
    }

    Fields add(int number) {
      digest.update(ByteBuffer.allocate(Integer.BYTES).putInt(number).array());
      return this;
    }

    /** As UTF-16, since an encoder would turn every lone surrogate into the same question mark. */
    Fields add(String text) {
      ByteBuffer bytes = ByteBuffer.allocate(text.length() * Character.BYTES);
      bytes.asCharBuffer().put(text.toCharArray());
      return add(bytes.array());
    }

    Fields add(byte[] bytes) {
      add(bytes.length).digest.update(bytes);
      return this;
    }

    ReplyKey key() {
      return new ReplyKey(HexFormat.of().formatHex(digest.digest()));
    }
  }
}
