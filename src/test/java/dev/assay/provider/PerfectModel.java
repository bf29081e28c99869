package dev.assay.provider;

import static dev.assay.support.Results.lastMessage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.assay.internal.support.json.Json;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Step;
import dev.assay.support.Results;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * A model that reads {@link Orders} without a mistake, and answers in whichever form the schema
 * that it was sent allows. Each answer travels over loopback in the dialect's own wire format.
 */
final class PerfectModel implements Provider, AutoCloseable {
  private static final SchemaRegistry SCHEMAS =
      SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12);

  private final Map<String, Step> responses = new ConcurrentHashMap<>();
  private final ModelServer server =
      ModelServer.start((exchange, sent) -> responseTo(sent.body()).respond(exchange, sent));
  private final Wire wire;
  private final Provider http;

  PerfectModel(Dialect dialect) {
    wire =
        switch (dialect) {
          case STANDARD, PORTABLE -> Wire.CHAT;
          case OPENAI, AZURE -> Wire.RESPONSES;
          case ANTHROPIC -> Wire.ANTHROPIC;
          case GEMINI -> Wire.GEMINI;
          case LOCAL -> Wire.OLLAMA;
        };
    http = wire.at(server).withCapabilities(model -> model.withDialect(dialect));
  }

  @Override
  public Capabilities capabilities() {
    return http.capabilities();
  }

  @Override
  public Reply complete(Request request)
      throws IOException, InterruptedException, ProviderException {
    String answer = answer(request);
    expect(request, request.mode() == Mode.TOOL_CALL ? wire.callsTwice(answer) : wire.says(answer));
    return http.complete(request);
  }

  @Override
  public Reply stream(Request request, Consumer<String> pieces)
      throws IOException, InterruptedException, ProviderException {
    String[] chunks = answer(request).split("(?<=\\G.{17})", -1);
    expect(request, Streams.serve(Streams.events(wire, request.mode(), chunks)));
    return http.stream(request, pieces);
  }

  /** Parts arrive in any order, so each response waits under the message that it answers. */
  private void expect(Request request, Step response) {
    responses.put(Json.quote(lastMessage(request)), response);
  }

  private Step responseTo(String body) {
    return responses.keySet().stream()
        .filter(body::contains)
        .findFirst()
        .map(responses::get)
        .orElse(ModelServer.error(404, "Nothing was asked"));
  }

  private static String answer(Request request) {
    JsonNode sent = Results.tree(request.schema());
    Schema schema = SCHEMAS.getSchema(sent);
    ObjectNode order = Orders.read(lastMessage(request));
    ObjectNode abstention = Json.object().put("not_found", "an order");
    JsonNode conflict = order.deepCopy().retain("total");
    return Stream.of(order, withPairs(order), order.get("lines"), conflict, abstention)
        .flatMap(
            value ->
                Stream.of(
                    value, copying(value, "issued"), copying(value, "issued", "estimate", "total")))
        .flatMap(value -> Stream.of(value, withoutNullTerm(value)))
        .flatMap(value -> Stream.of(value, Json.object().<JsonNode>set("value", value)))
        .filter(reply -> schema.validate(reply).isEmpty())
        .findFirst()
        .orElseThrow(() -> new AssertionError("No true answer fits " + sent + ": " + order))
        .toString();
  }

  /** With these dates and amounts in the form that a local engine is held to. */
  private static JsonNode copying(JsonNode order, String... keys) {
    JsonNode copy = order.deepCopy();
    for (String key : Stream.of(keys).filter(order::hasNonNull).toList()) {
      JsonNode value = order.get(key);
      ObjectNode form = ((ObjectNode) copy).putObject(key).put("asWritten", value.asText());
      if (value.isNumber()) {
        form.set("value", value);
      } else {
        form.put("datesAreWritten", "year first");
      }
    }
    return copy;
  }

  private static JsonNode withoutNullTerm(JsonNode order) {
    return order.path("term").isNull()
        ? order.<ObjectNode>deepCopy().put("term", "not stated")
        : order;
  }

  private static ObjectNode withPairs(ObjectNode order) {
    ObjectNode copy = order.deepCopy();
    ArrayNode pairs = copy.putArray("stock");
    for (var entry : order.get("stock").properties()) {
      pairs.addObject().put("key", entry.getKey()).set("value", entry.getValue());
    }
    return copy;
  }

  @Override
  public void close() {
    server.close();
  }
}
