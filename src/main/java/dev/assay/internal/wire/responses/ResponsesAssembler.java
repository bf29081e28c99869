package dev.assay.internal.wire.responses;

import static dev.assay.internal.wire.WireJson.text;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.Assembler;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/** The events of the Responses API, the last of which holds the whole response. */
final class ResponsesAssembler extends Assembler {

  private final Set<Integer> commentary = new HashSet<>();
  private Optional<JsonNode> response = Optional.empty();

  @Override
  public boolean add(JsonNode event) {
    int item = event.path("output_index").asInt();
    switch (text(event.path("type"))) {
      case "response.output_item.added" -> {
        if (ResponsesFormat.isCommentary(event.path("item"))) {
          commentary.add(item);
        }
      }
      case "response.output_text.delta" -> {
        if (!commentary.contains(item)) {
          previewText(text(event.path("delta")));
        }
      }
      case "response.function_call_arguments.delta" ->
          previewArguments(item, text(event.path("delta")));
      case "response.completed", "response.incomplete", "response.failed" ->
          response = Optional.of(event.path("response"));
      default -> {}
    }
    return response.isEmpty();
  }

  @Override
  public JsonNode asError(JsonNode event) {
    boolean flat = text(event.path("type")).equals("error") && !event.has("error");
    return flat ? Json.object().set("error", event) : event;
  }

  @Override
  public Optional<JsonNode> response() {
    return response;
  }
}
