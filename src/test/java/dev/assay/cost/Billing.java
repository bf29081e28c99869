package dev.assay.cost;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Input;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.HttpProvider;
import dev.assay.provider.Price;
import dev.assay.support.ModelServer;
import dev.assay.support.ModelServer.Step;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;

/** A vendor on loopback that counts tokens and keeps to the output cap. */
final class Billing {
  /** A token read costs 0.001, and a token written 0.01. */
  static final Price PRICE = price("1000", "10000");

  static final int TOKENS_READ = 100;

  private Billing() {}

  static BigDecimal money(String amount) {
    return new BigDecimal(amount);
  }

  static Price price(String input, String output) {
    return Price.perMillionTokens(money(input), money(output));
  }

  static HttpProvider priced(ModelServer server) {
    return server.provider().withPrice(PRICE);
  }

  static List<Input> inputs(int count) {
    return IntStream.range(0, count).mapToObj(i -> Input.of("six hinges, order " + i)).toList();
  }

  /** Says this in so many tokens, or is cut off if the request allows fewer. */
  static Step says(String content, int tokens) {
    return (exchange, request) -> {
      int cap = capOf(request.json());
      ModelServer.ok(
              """
              {"choices":[{"message":{"role":"assistant","content":%s},"finish_reason":"%s"}],
               "usage":{"prompt_tokens":%s,"completion_tokens":%s}}\
              """
                  .formatted(
                      Json.quote(content),
                      tokens > cap ? "length" : "stop",
                      TOKENS_READ,
                      Math.min(tokens, cap)))
          .respond(exchange, request);
    };
  }

  static int capOf(JsonNode request) {
    return request.required("max_tokens").intValue();
  }
}
