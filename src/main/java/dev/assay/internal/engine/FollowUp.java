package dev.assay.internal.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.prompt.RequestTemplate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A question about an answer. It continues the conversation, so that a server need not read the
 * input again.
 *
 * @param question null if only the first request's messages are sent, and the schema asks the rest
 * @param toAnswer makes a whole answer of the reply's JSON, which is empty if it had none
 */
record FollowUp(
    RequestTemplate template, @Nullable String question, UnaryOperator<JsonNode> toAnswer) {

  FollowUp unspoken() {
    return new FollowUp(template, null, toAnswer);
  }
}
