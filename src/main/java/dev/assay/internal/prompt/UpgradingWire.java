package dev.assay.internal.prompt;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.internal.schema.ListElement;
import dev.assay.internal.schema.OutputSchema;
import java.util.Optional;

/**
 * A wire schema that also takes a reply that was scripted for version 1 of Assay's prompts. It is
 * upgraded as it is decoded, so that grounding, choices and every other rule see it as any other.
 */
record UpgradingWire(WireSchema wire, OutputSchema<?> output) implements WireSchema {
  /** Returns the supertype, so that a caller that never gets here does not load this class. */
  static WireSchema of(WireSchema wire, OutputSchema<?> output) {
    return new UpgradingWire(wire, output);
  }

  @Override
  public ObjectNode schema() {
    return wire.schema();
  }

  @Override
  public JsonNode decode(JsonNode reply) {
    return output.upgraded(wire.decode(reply));
  }

  @Override
  public Optional<JsonNode> decodeUnfinished(JsonNode reply) {
    return wire.decodeUnfinished(reply).map(output::upgraded);
  }

  @Override
  public Optional<ListElement> decodeElement(ListElement element) {
    return wire.decodeElement(element)
        .flatMap(decoded -> ListElement.allOf(output.upgraded(decoded.alone())).stream().findAny())
        .map(upgraded -> new ListElement(upgraded.keys(), element.index(), upgraded.json()));
  }

  @Override
  public JsonNode encode(JsonNode value) {
    return wire.encode(value);
  }

  @Override
  public JsonNode encode(JsonNode value, String text) {
    return wire.encode(value, text);
  }

  @Override
  public boolean admits(JsonNode reply) {
    return wire.admits(reply);
  }
}
