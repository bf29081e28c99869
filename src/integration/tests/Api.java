package dev.assay.integration;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.support.json.Json;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Step;
import dev.assay.support.Results;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A vendor's API, as far as a test server must speak it. Every reply counts 30 tokens in, of which
 * 20 were cached where the API says so, and 7 out.
 */
public enum Api {
  OPENAI("gpt-6-luna", "stop", "length", "content_filter") {
    @Override
    Step reply(String text, String stop) {
      return message("{'role':'assistant','content':%s}", text, stop);
    }

    @Override
    Step toolCall(String arguments, String stop) {
      return message(
          "{'role':'assistant','tool_calls':[{'id':'c1','type':'function','function':{'name':'Part','arguments':%s}}]}",
          arguments, stop);
    }

    private Step message(String message, String value, String stop) {
      return ModelServer.ok(
          chunk("'message':" + message + ",'finish_reason':%s", USAGE, value, stop));
    }

    @Override
    Step stream(List<String> pieces, String stop) {
      String end = data(chunk("'delta':{},'finish_reason':%s", USAGE, stop)) + data("[DONE]");
      return events(
          each(pieces, piece -> data(chunk("'delta':{'content':%s}", "", piece)))
              + (stop.isEmpty() ? "" : end));
    }

    private static final String USAGE =
        ",'usage':{'prompt_tokens':30,'completion_tokens':7,'total_tokens':37,'prompt_tokens_details':{'cached_tokens':20}}";

    private String chunk(String choice, String usage, String... values) {
      return json(
          "{'id':'1','created':0,'model':'m','choices':[{'index':0," + choice + "}]" + usage + "}",
          values);
    }

    @Override
    JsonNode schemaIn(JsonNode body) {
      JsonNode format = body.at("/response_format/json_schema");
      return format.path(format.path("strict").asBoolean() ? "schema" : "not strict");
    }
  },

  ANTHROPIC("claude-haiku-5-5", "end_turn", "max_tokens", "refusal") {
    @Override
    Step reply(String text, String stop) {
      return ModelServer.ok(
          message(
              json(
                  "{'type':'thinking','thinking':'Say"
                      + " {}','signature':'s'},{'type':'text','text':%s}",
                  text),
              Json.quote(stop)));
    }

    @Override
    Step toolCall(String arguments, String stop) {
      String call = json("{'type':'tool_use','id':'c1','name':'Part','input':") + arguments + "}";
      return ModelServer.ok(message(call, Json.quote(stop)));
    }

    private String message(String blocks, String stop) {
      return json("{'id':'1','type':'message','role':'assistant','model':'m',")
          + json("'usage':{'input_tokens':10,'cache_read_input_tokens':20,'output_tokens':7},")
          + ("\"stop_reason\":" + stop + ",\"content\":[" + blocks + "]}");
    }

    @Override
    Step stream(List<String> pieces, String stop) {
      String start =
          event("message_start", ",\"message\":" + message("", "null"))
              + event(
                  "content_block_start",
                  json(",'index':0,'content_block':{'type':'text','text':''}"));
      String delta = ",'index':0,'delta':{'type':'text_delta','text':%s}";
      String end =
          event("content_block_stop", json(",'index':0"))
              + event(
                  "message_delta",
                  json(",'delta':{'stop_reason':%s},'usage':{'output_tokens':7}", stop))
              + event("message_stop", "");
      return events(
          start
              + each(pieces, piece -> event("content_block_delta", json(delta, piece)))
              + (stop.isEmpty() ? "" : end));
    }

    private String event(String type, String fields) {
      return "event: " + type + "\n" + data(json("{'type':%s", type) + fields + "}");
    }

    @Override
    JsonNode schemaIn(JsonNode body) {
      return body.at(
          body.has("output_format") ? "/output_format/schema" : "/output_config/format/schema");
    }
  },

  GEMINI("gemini-3.5-flash-lite", "STOP", "MAX_TOKENS", "SAFETY") {
    @Override
    Step reply(String text, String stop) {
      return ModelServer.ok(candidate(json("{'text':%s}", text), json(",'finishReason':%s", stop)));
    }

    @Override
    Step toolCall(String arguments, String stop) {
      String call = json("{'functionCall':{'name':'Part','args':") + arguments + "}}";
      return ModelServer.ok(candidate(call, json(",'finishReason':%s", stop)));
    }

    @Override
    Step stream(List<String> pieces, String stop) {
      String end = data(candidate(json("{'text':''}"), json(",'finishReason':%s", stop)));
      return events(
          each(pieces, piece -> data(candidate(json("{'text':%s}", piece), "")))
              + (stop.isEmpty() ? "" : end));
    }

    private String candidate(String part, String stop) {
      return json("{'modelVersion':'m','usageMetadata':{'promptTokenCount':30,")
          + json("'cachedContentTokenCount':20,'candidatesTokenCount':7,'totalTokenCount':37},")
          + (json("'candidates':[{'content':{'role':'model','parts':[")
              + part
              + "]}"
              + stop
              + "}]}");
    }

    @Override
    JsonNode schemaIn(JsonNode body) {
      return body.at("/generationConfig/responseJsonSchema");
    }
  },

  OLLAMA("llama3.2", "stop", "length", "") {
    @Override
    Step reply(String text, String stop) {
      return ModelServer.ok(last(json("'content':%s", text), stop));
    }

    @Override
    Step toolCall(String arguments, String stop) {
      String call = json("'content':'','tool_calls':[{'function':{'name':'Part','arguments':");
      return ModelServer.ok(last(call + arguments + "}}]", stop));
    }

    @Override
    Step stream(List<String> pieces, String stop) {
      String line = "{'model':'m','done':false,'message':{'role':'assistant','content':%s}}\n";
      return ModelServer.ok(
              each(pieces, piece -> json(line, piece))
                  + (stop.isEmpty() ? "" : last(json("'content':''"), stop)))
          .withHeader("Content-Type", "application/x-ndjson");
    }

    private String last(String fields, String stop) {
      return json("{'model':'m','done':true,'done_reason':%s,", stop)
          + json("'prompt_eval_count':30,'eval_count':7,'message':{'role':'assistant',")
          + (fields + "}}\n");
    }

    @Override
    JsonNode schemaIn(JsonNode body) {
      return body.path("format");
    }
  },

  BEDROCK(
      "us.anthropic.claude-haiku-4-5-20251001-v1:0",
      "end_turn",
      "max_tokens",
      "guardrail_intervened") {
    private static final String USAGE =
        "'usage':{'inputTokens':10,'cacheReadInputTokens':20,'outputTokens':7,'totalTokens':37}";

    @Override
    Step reply(String text, String stop) {
      return message(json("{'text':%s}", text), stop);
    }

    @Override
    Step toolCall(String arguments, String stop) {
      return message(
          json("{'toolUse':{'toolUseId':'c1','name':'Part','input':") + arguments + "}}", stop);
    }

    private Step message(String block, String stop) {
      return ModelServer.ok(
          json("{'stopReason':%s," + USAGE + ",'output':{'message':{'role':'assistant',", stop)
              + ("\"content\":[" + block + "]}}}"));
    }

    @Override
    Step stream(List<String> pieces, String stop) {
      EventStream stream = new EventStream().event("messageStart", json("{'role':'assistant'}"));
      for (String piece : pieces) {
        stream.event(
            "contentBlockDelta", json("{'contentBlockIndex':0,'delta':{'text':%s}}", piece));
      }
      if (!stop.isEmpty()) {
        stream
            .event("contentBlockStop", json("{'contentBlockIndex':0}"))
            .event("messageStop", json("{'stopReason':%s}", stop))
            .event("metadata", json("{" + USAGE + ",'metrics':{'latencyMs':1}}"));
      }
      return stream.response();
    }

    @Override
    Step error(int status, String message) {
      String type =
          switch (status) {
            case 400 -> "ValidationException";
            case 403 -> "AccessDeniedException";
            case 429 -> "ThrottlingException";
            default -> "ServiceUnavailableException";
          };
      return ModelServer.status(status, json("{'message':%s}", message))
          .withHeader("x-amzn-errortype", type);
    }

    @Override
    JsonNode schemaIn(JsonNode body) {
      JsonNode text = body.at("/outputConfig/textFormat/structure/jsonSchema/schema");
      return text.isTextual() ? Results.tree(text.asText()) : text;
    }
  };

  final String model;
  final String finished;
  final String cutOff;

  /** Empty if the API has no such stop reason. */
  final String refused;

  Api(String model, String finished, String cutOff, String refused) {
    this.model = model;
    this.finished = finished;
    this.cutOff = cutOff;
    this.refused = refused;
  }

  abstract Step reply(String text, String stop);

  Step reply(String text) {
    return reply(text, finished);
  }

  abstract Step toolCall(String arguments, String stop);

  Step toolCall(String arguments) {
    return toolCall(
        arguments,
        switch (this) {
          case OPENAI -> "tool_calls";
          case ANTHROPIC, BEDROCK -> "tool_use";
          case GEMINI, OLLAMA -> finished;
        });
  }

  /** With an empty stop reason, it ends before its last events. */
  abstract Step stream(List<String> pieces, String stop);

  /** The schema that a request has the server enforce, or the missing node. */
  abstract JsonNode schemaIn(JsonNode body);

  Step error(int status, String message) {
    return ModelServer.error(status, message);
  }

  /** JSON from a template with apostrophes for quotes, and a string for each {@code %s}. */
  @SuppressWarnings("AnnotateFormatMethod")
  static String json(String template, String... strings) {
    return Results.json(template).formatted(Stream.of(strings).map(Api::quoted).toArray());
  }

  private static String quoted(String text) {
    return TextNode.valueOf(text).toString();
  }

  static String each(List<String> pieces, UnaryOperator<String> write) {
    return pieces.stream().map(write).collect(Collectors.joining());
  }

  static String data(String json) {
    return "data: " + json + "\n\n";
  }

  static Step events(String body) {
    return ModelServer.ok(body).withHeader("Content-Type", "text/event-stream");
  }
}
