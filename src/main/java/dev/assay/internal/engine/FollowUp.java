package dev.assay.internal.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.prompt.RequestTemplate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A question about an answer. It continues the conversation, so that a server need not read the
 * input again.
 *
 * @param question null in prompt version 1, which sends the input alone under a prompt of its own
 * @param toAnswer makes a whole answer of the reply's JSON, which is empty if it had none
 */
record FollowUp(
    Purpose purpose,
    RequestTemplate template,
    @Nullable String question,
    UnaryOperator<JsonNode> toAnswer) {}
