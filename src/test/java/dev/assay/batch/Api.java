package dev.assay.batch;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.HttpProvider;
import dev.assay.provider.Providers;

/** The APIs that have batches, and how each spells a reply and an error. */
enum Api {
  RESPONSES,
  CHAT,
  ANTHROPIC;

  static final String KEY = "sk-test-0123456789abcdef";

  HttpProvider at(String url) {
    HttpProvider provider =
        switch (this) {
          case RESPONSES -> Providers.openAi("gpt-6-luna").withBaseUrl(url + "/v1");
          case CHAT -> Providers.openAiChat("gpt-6-luna").withBaseUrl(url + "/v1");
          case ANTHROPIC -> Providers.anthropic("claude-haiku-4-5").withBaseUrl(url);
        };
    return provider.withApiKey(KEY);
  }

  JsonNode reply(String text, boolean whole, int tokensIn, int tokensOut) {
    ObjectNode body = Json.object();
    ObjectNode usage = body.putObject("usage");
    usage.put(this == CHAT ? "prompt_tokens" : "input_tokens", tokensIn);
    usage.put(this == CHAT ? "completion_tokens" : "output_tokens", tokensOut);
    switch (this) {
      case RESPONSES -> {
        body.put("status", whole ? "completed" : "incomplete");
        if (!whole) {
          body.putObject("incomplete_details").put("reason", "max_output_tokens");
        }
        ObjectNode message = body.putArray("output").addObject().put("type", "message");
        message.put("id", "msg_1").put("status", "completed").put("role", "assistant");
        ObjectNode part = message.putArray("content").addObject().put("type", "output_text");
        part.put("text", text).putArray("annotations");
        part.putArray("logprobs");
      }
      case CHAT -> {
        ObjectNode choice = body.putArray("choices").addObject();
        choice.put("finish_reason", whole ? "stop" : "length");
        choice.putObject("message").put("role", "assistant").put("content", text);
      }
      case ANTHROPIC -> {
        body.put("type", "message").put("stop_reason", whole ? "end_turn" : "max_tokens");
        body.putArray("content").addObject().put("type", "text").put("text", text);
      }
    }
    return body;
  }

  JsonNode error(int status, String message) {
    String type =
        switch (status) {
          case 400 -> "invalid_request_error";
          case 402 -> "billing_error";
          case 404 -> "not_found_error";
          case 429 -> "rate_limit_error";
          default -> "api_error";
        };
    ObjectNode body = this == ANTHROPIC ? Json.object().put("type", "error") : Json.object();
    body.putObject("error").put("type", type).put("message", message);
    return body;
  }
}
