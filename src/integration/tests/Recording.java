package dev.assay.integration;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BinaryNode;
import dev.assay.support.ModelServer;
import dev.assay.support.Results;
import java.io.IOException;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/** One exchange with Bedrock, from a cassette of pydantic-ai's or ruby_llm's. */
record Recording(String file, JsonNode exchange) {
  private static final ObjectMapper JACKSON = new ObjectMapper();

  static List<Recording> all() throws IOException {
    return named("");
  }

  /** The exchanges of the cassettes whose names hold this. */
  static List<Recording> named(String part) throws IOException {
    List<Recording> found = new ArrayList<>();
    Path folder = Path.of(System.getProperty("assay.shared"), "data", "cassettes");
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.sorted().toList()) {
        String name = file.getFileName().toString();
        if (name.contains("bedrock") && name.contains(part)) {
          JsonNode cassette = JACKSON.valueToTree(new Yaml().load(Files.readString(file)));
          cassette
              .path(cassette.has("interactions") ? "interactions" : "http_interactions")
              .forEach(exchange -> found.add(new Recording(name, exchange)));
        }
      }
    }
    return found;
  }

  String path() {
    return uri().getRawPath();
  }

  private URI uri() {
    return URI.create(exchange.at("/request/uri").asText().replaceFirst("https://[^/]*", ""));
  }

  boolean isStream() {
    return path().endsWith("-stream");
  }

  int status() {
    return exchange.at("/response/status/code").asInt();
  }

  /** The recorded model, on this server. */
  Setup at(ModelServer server) {
    return Setup.of(Api.BEDROCK, server.url()).withModel(uri().getPath().split("/", -1)[2]);
  }

  JsonNode request() {
    return Results.tree(exchange.at("/request/body").asText());
  }

  ModelServer.Step response() {
    return body() instanceof BinaryNode frames
        ? EventStream.response(frames.binaryValue())
        : ModelServer.status(status(), json().toString());
  }

  /** The response's body, or for a stream an array of its events. */
  JsonNode json() {
    if (!(body() instanceof BinaryNode frames)) {
      return body().isTextual()
          ? Results.tree(body().asText())
          : exchange.at("/response/parsed_body");
    }
    byte[] bytes = frames.binaryValue();
    ByteBuffer lengths = ByteBuffer.wrap(bytes);
    ArrayNode events = JACKSON.createArrayNode();
    for (int at = 0; at < bytes.length; at += lengths.getInt(at)) {
      int start = at + 12 + lengths.getInt(at + 4);
      int end = at + lengths.getInt(at) - 4;
      events.add(Results.tree(new String(bytes, start, end - start, UTF_8)));
    }
    return events;
  }

  private JsonNode body() {
    return exchange.at("/response/body/string");
  }

  @Override
  public String toString() {
    return file;
  }
}
