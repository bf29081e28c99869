package dev.assay.internal.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.prompt.RequestTemplate;
import java.util.function.UnaryOperator;

/**
 * A question about an answer, asked with the input but none of the later messages.
 *
 * @param toAnswer makes a whole answer of the reply's JSON, which is empty if it had none
 */
record FollowUp(Purpose purpose, RequestTemplate template, UnaryOperator<JsonNode> toAnswer) {}
