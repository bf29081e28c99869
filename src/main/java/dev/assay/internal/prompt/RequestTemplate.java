package dev.assay.internal.prompt;

import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.internal.reply.AnswerLook;
import dev.assay.provider.Message;
import dev.assay.provider.Mode;
import dev.assay.provider.Request;
import java.util.List;

/** What stays the same for every input, in one mode on one kind of model. */
public record RequestTemplate(
    Mode mode, WireSchema wire, AnswerLook look, String system, String schemaName, String schema) {
  public RequestTemplate withSystem(String other) {
    return new RequestTemplate(mode, wire, look, other, schemaName, schema);
  }

  public Request request(List<Message> messages) {
    return Request.of(mode, system, messages).withSchema(schemaName, schema);
  }
}
