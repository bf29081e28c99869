package dev.assay.internal.engine.written;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Input;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.evidence.SpanFactory;
import dev.assay.internal.prompt.Prompt;
import dev.assay.internal.prompt.dialect.Dialects;
import dev.assay.internal.prompt.dialect.FormPlaces;
import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.internal.schema.ListElement;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.schema.Schemas;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A schema for one text, in which the model copies dates and amounts and gives choices in words, so
 * that no enforced format bends them. What is decoded has them converted, whole or as it streams.
 */
public final class AsWritten implements WireSchema {
  private final WireSchema plain;
  private final List<CopiedForm> forms;
  private final ObjectNode schema;
  private final FormPlaces<ValueForm> places;
  private final SpanFactory spans;
  private final Source source;

  private AsWritten(WireSchema plain, Prompt<?> prompt, Input input, SpanFactory spans) {
    String text = input.text();
    CopiedDate dates = new CopiedDate(prompt.dateOrder(), !input.attachments().isEmpty());
    this.plain = plain;
    this.forms =
        CopiedAmount.isNeededFor(text) ? List.of(dates, new CopiedAmount()) : List.of(dates);
    this.schema = plain.schema().deepCopy();
    this.places = new FormPlaces<>(schema);
    this.spans = spans;
    this.source = new Source(text, spans);
    Schemas.rewrite(schema, this::askInWords);
    Schemas.rewrite(schema, this::askForCopy);
    places.offerBesideNull(dates, () -> dates.withoutBraces(source));
  }

  /** Empty if the schema has no such value. */
  public static Optional<WireSchema> of(
      WireSchema plain, Prompt<?> prompt, Input input, SpanFactory spans) {
    AsWritten written = new AsWritten(plain, prompt, input, spans);
    return written.places.isEmpty() ? Optional.empty() : Optional.of(written);
  }

  private void askForCopy(ObjectNode part) {
    if (!part.has("enum") && !part.has("const")) {
      List<String> types = Schemas.types(part);
      CopiedForm.among(forms, types, part.path("format").asText().equals("date"))
          .ifPresent(
              form -> {
                ObjectNode copied = form.schemaFor(part.deepCopy().without("description"), source);
                places.ask(
                    part,
                    form,
                    types.contains("null")
                        ? Schemas.unionOf(List.of(copied, Schemas.ofType("null")))
                        : copied);
              });
    }
  }

  private void askInWords(ObjectNode owner) {
    List<String> required = Schemas.required(owner);
    for (Map.Entry<String, JsonNode> property : owner.path("properties").properties()) {
      WordedChoice.of(SchemaTree.of(property.getValue()), !required.contains(property.getKey()))
          .ifPresent(
              choice -> places.ask((ObjectNode) property.getValue(), choice, choice.schema()));
    }
  }

  private JsonNode read(JsonNode reply) {
    return places.changed(reply, (form, sent, optional) -> form.read(sent, optional, source));
  }

  @Override
  public ObjectNode schema() {
    return schema;
  }

  @Override
  public JsonNode decode(JsonNode reply) {
    return plain.decode(read(reply));
  }

  /** The last value may be cut off, and 25/03/20 is another day than 25/03/2018. */
  @Override
  public Optional<JsonNode> decodeUnfinished(JsonNode reply) {
    return plain.decodeUnfinished(
        places.changed(
            reply,
            (form, sent, optional) ->
                !sent.isNumber() && endsWith(reply, sent)
                    ? MissingNode.getInstance()
                    : form.read(sent, optional, source)));
  }

  @SuppressWarnings("ReferenceEquality") // An equal value further up is finished.
  private static boolean endsWith(JsonNode whole, JsonNode part) {
    JsonNode last = null;
    for (JsonNode child : whole) {
      last = child;
    }
    return whole == part || (last != null && endsWith(last, part));
  }

  @Override
  public Optional<ListElement> decodeElement(ListElement element) {
    return plain.decodeElement(element.takenFrom(read(element.alone())));
  }

  @Override
  public JsonNode encode(JsonNode value) {
    return encode(value, "");
  }

  @Override
  public JsonNode encode(JsonNode value, String text) {
    Source example = new Source(text, spans);
    return places.changed(
        plain.encode(value),
        (form, known, optional) -> known.isMissingNode() ? known : form.write(known, example));
  }

  @Override
  public boolean admits(JsonNode reply) {
    return Dialects.admits(schema, reply) || plain.admits(reply);
  }
}
