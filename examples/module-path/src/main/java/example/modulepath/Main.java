package example.modulepath;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.provider.Provider;
import dev.assay.provider.Providers;
import dev.assay.testing.FakeProvider;
import example.modulepath.shipment.Shipment;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Extracts a shipment twice, with no model: from scripted replies, and over HTTP. */
public final class Main {
  private static final String TEXT = "Three parcels must be in Oslo by 4 March 2026.";

  private static final String COMPLETION =
      """
      {"choices": [{"finish_reason": "stop", "message": {"role": "assistant",
        "content": "{\\"city\\": \\"Oslo\\", \\"parcels\\": 3, \\"due\\": \\"2026-03-04\\"}"}}]}
      """;

  private Main() {}

  public static void main(String[] args) throws IOException {
    System.out.println("Assay is " + Extractor.class.getModule());

    extract(
        FakeProvider.replying(
            "{\"city\": \"Oslo\", \"parcels\": 0}", "{\"city\": \"Oslo\", \"parcels\": 3}"));

    HttpServer model = startModel();
    try {
      String url = "http://127.0.0.1:" + model.getAddress().getPort() + "/v1";
      extract(Providers.openAiCompatible(url, "stand-in"));
    } finally {
      model.stop(0);
    }
  }

  private static void extract(Provider provider) {
    Extraction<Shipment> result = Extractor.of(Shipment.class).withProvider(provider).extract(TEXT);
    System.out.println(result.orElseThrow() + " in attempt " + result.trace().attempts().size());
  }

  private static HttpServer startModel() throws IOException {
    HttpServer server =
        HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/v1/chat/completions",
        exchange -> {
          try (exchange) {
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody().write(COMPLETION.getBytes(UTF_8));
          }
        });
    server.start();
    return server;
  }
}
