package dev.assay.provider;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Json;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Step;
import java.util.List;
import java.util.function.Function;

/** Each API that Assay speaks, with the least that a server says in it. */
enum Wire {
  CHAT(
      url -> Providers.openAiCompatible(url + "/v1", "m"),
      """
      {"choices":[{"message":{"role":"assistant","content":$TEXT},"finish_reason":$STOP}]}\
      """,
      """
      {"choices":[{"message":{"role":"assistant","tool_calls":[
        {"id":"c1","type":"function","function":{"name":"Part","arguments":$QUOTED}},
        {"id":"c2","type":"function","function":{"name":"Part","arguments":$QUOTED}}]},
        "finish_reason":"tool_calls"}]}\
      """,
      "stop",
      "length"),
  RESPONSES(
      url -> Providers.openAi("m").withBaseUrl(url + "/v1"),
      """
      {"status":$STATUS,"incomplete_details":{"reason":$STOP},"output":[
        {"type":"message","id":"m1","status":"completed","role":"assistant",
         "content":[{"type":"output_text","text":$TEXT,"annotations":[],"logprobs":[]}]}]}\
      """,
      """
      {"status":"completed","output":[
        {"type":"function_call","call_id":"c1","name":"Part","arguments":$QUOTED},
        {"type":"function_call","call_id":"c2","name":"Part","arguments":$QUOTED}]}\
      """,
      "completed",
      "max_output_tokens"),
  ANTHROPIC(
      url -> Providers.anthropic("m").withBaseUrl(url),
      """
      {"content":[{"type":"text","text":$TEXT}],"stop_reason":$STOP}\
      """,
      """
      {"content":[{"type":"tool_use","id":"c1","name":"Part","input":$RAW},
        {"type":"tool_use","id":"c2","name":"Part","input":$RAW}],"stop_reason":"tool_use"}\
      """,
      "end_turn",
      "max_tokens"),
  GEMINI(
      url -> Providers.gemini("m").withBaseUrl(url),
      """
      {"candidates":[{"content":{"role":"model","parts":[{"text":$TEXT}]},"finishReason":$STOP}]}\
      """,
      """
      {"candidates":[{"content":{"role":"model","parts":[
        {"functionCall":{"id":"c1","name":"Part","args":$RAW}},
        {"functionCall":{"id":"c2","name":"Part","args":$RAW}}]},"finishReason":"STOP"}]}\
      """,
      "STOP",
      "MAX_TOKENS"),
  OLLAMA(
      url -> Providers.ollama("m").withBaseUrl(url),
      """
      {"message":{"role":"assistant","content":$TEXT},"done":true,"done_reason":$STOP}\
      """,
      """
      {"message":{"role":"assistant","content":"","tool_calls":[
        {"id":"c1","function":{"name":"Part","arguments":$RAW}},
        {"id":"c2","function":{"name":"Part","arguments":$RAW}}]},"done":true,"done_reason":"stop"}\
      """,
      "stop",
      "length");

  static final String GOOD = "{\"name\":\"hinge\",\"qty\":6}";
  static final String NONE_ORDERED = "{\"name\":\"hinge\",\"qty\":0}";
  static final String SCHEMA =
      """
      {"type":"object","properties":{"name":{"type":"string"},"qty":{"type":"integer"}},\
      "required":["name","qty"],"additionalProperties":false}\
      """;

  @SuppressWarnings("ImmutableEnumChecker") // the functions hold no state
  private final Function<String, HttpProvider> factory;

  private final String textBody;
  private final String callsBody;
  private final String finished;
  private final String cutOff;

  Wire(
      Function<String, HttpProvider> factory,
      String textBody,
      String callsBody,
      String finished,
      String cutOff) {
    this.factory = factory;
    this.textBody = textBody;
    this.callsBody = callsBody;
    this.finished = finished;
    this.cutOff = cutOff;
  }

  static Request request(Mode mode, Message... messages) {
    List<Message> turns =
        messages.length == 0 ? List.of(Message.user("six hinges")) : List.of(messages);
    return Request.of(mode, "Answer in JSON.", turns).withSchema("Part", SCHEMA);
  }

  /** JSON written with single quotes, to spare tests the escapes. */
  static JsonNode json(String singleQuoted) {
    try {
      return Json.read(singleQuoted.replace('\'', '"').replace("$SCHEMA", SCHEMA));
    } catch (JsonProcessingException e) {
      throw new IllegalArgumentException(e);
    }
  }

  HttpProvider at(ModelServer server) {
    return factory.apply(server.url());
  }

  /** What this API's provider makes of one response. */
  Reply complete(Mode mode, Step response) throws Exception {
    try (var server = ModelServer.start(response)) {
      return at(server).complete(request(mode));
    }
  }

  Step says(String text) {
    return stops(text, finished);
  }

  Step isCutOff(String text) {
    return stops(text, cutOff);
  }

  Step stops(String text, String reason) {
    return ModelServer.ok(
        textBody
            .replace("$STATUS", reason.equals(finished) ? "\"completed\"" : "\"incomplete\"")
            .replace("$STOP", Json.quote(reason))
            .replace("$TEXT", Json.quote(text)));
  }

  /** Two calls of the tool, c1 and c2, with the same arguments. */
  Step callsTwice(String arguments) {
    return ModelServer.ok(
        callsBody.replace("$QUOTED", Json.quote(arguments)).replace("$RAW", arguments));
  }
}
