package dev.assay.internal.engine.written;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Input;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.evidence.SpanFactory;
import dev.assay.internal.prompt.Prompt;
import dev.assay.internal.prompt.dialect.Dialects;
import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.internal.schema.Content;
import dev.assay.internal.schema.ListElement;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A schema for one text, in which the model copies dates and amounts and gives choices in words, so
 * that no enforced format bends them. What is decoded has them converted, whole or as it streams.
 */
public final class AsWritten implements WireSchema {
  /** What becomes of one such value. */
  private interface Change {
    JsonNode of(ValueForm form, JsonNode value, boolean optional);
  }

  private static final ObjectNode NULL = Schemas.ofType("null");

  private final WireSchema plain;
  private final SchemaTree tree;
  private final List<CopiedForm> forms;
  private final ObjectNode schema;
  private final SpanFactory spans;
  private final Source source;

  private AsWritten(WireSchema plain, Prompt<?> prompt, Input input, SpanFactory spans) {
    String text = input.text();
    CopiedDate dates = new CopiedDate(prompt.dateOrder(), !input.attachments().isEmpty());
    this.plain = plain;
    this.tree = prompt.output().tree();
    this.forms =
        CopiedAmount.isNeededFor(text) ? List.of(dates, new CopiedAmount()) : List.of(dates);
    this.schema = plain.schema().deepCopy();
    this.spans = spans;
    this.source = new Source(text, spans);
    Schemas.rewrite(schema, AsWritten::askInWords);
    Schemas.rewrite(schema, this::askForCopy);
    Schemas.rewrite(schema, part -> allowWithoutBraces(part, dates));
  }

  /** Empty if the schema has no such value. */
  public static Optional<WireSchema> of(
      WireSchema plain, Prompt<?> prompt, Input input, SpanFactory spans) {
    return Optional.<WireSchema>of(new AsWritten(plain, prompt, input, spans))
        .filter(copying -> !copying.schema().equals(plain.schema()));
  }

  private void askForCopy(ObjectNode part) {
    if (!part.has("enum") && !part.has("const")) {
      List<String> types = Schemas.types(part);
      formFor(types, part.path("format").asText().equals("date"))
          .ifPresent(
              form -> {
                ObjectNode copied = form.schemaFor(part.deepCopy().without("description"), source);
                part.retain("description")
                    .setAll(
                        types.contains("null") ? Schemas.unionOf(List.of(copied, NULL)) : copied);
              });
    }
  }

  private void allowWithoutBraces(ObjectNode part, CopiedDate dates) {
    List<JsonNode> branches = Schemas.branchesOf(part);
    if (branches.contains(NULL)
        && branches.stream().anyMatch(each -> each.path("properties").has(dates.otherKey()))) {
      part.setAll(
          Schemas.unionOf(
              Stream.concat(branches.stream(), Stream.of(dates.withoutBraces(source))).toList()));
    }
  }

  private static void askInWords(ObjectNode owner) {
    List<String> required = Schemas.required(owner);
    for (Map.Entry<String, JsonNode> property : owner.path("properties").properties()) {
      WordedChoice.of(SchemaTree.of(property.getValue()), !required.contains(property.getKey()))
          .ifPresent(
              choice ->
                  ((ObjectNode) property.getValue()).retain("description").setAll(choice.schema()));
    }
  }

  private Optional<CopiedForm> formFor(List<String> types, boolean isDate) {
    List<String> named = types.stream().filter(type -> !type.equals("null")).toList();
    return forms.stream()
        .filter(form -> named.size() == 1 && form.replaces(named.get(0), isDate))
        .findFirst();
  }

  /** The form of a value, unless it is some other thing that may stand in the same place. */
  private Optional<CopiedForm> formOf(JsonNode value, SchemaTree place) {
    List<SchemaTree.Branch> taken = place.takenBy(value).branches();
    boolean isCopy = value.has(CopiedForm.COPY) && !place.declares(CopiedForm.COPY);
    if (value.isNull()
        || (!isCopy
            && taken.stream()
                .anyMatch(each -> !each.types().isEmpty() && formOf(each).isEmpty()))) {
      return Optional.empty();
    }
    return Stream.concat(taken.stream(), place.branches().stream())
        .flatMap(branch -> formOf(branch).stream())
        .filter(form -> !isCopy || value.size() == 1 || value.has(form.otherKey()))
        .findFirst();
  }

  private Optional<CopiedForm> formOf(SchemaTree.Branch branch) {
    return branch.content() instanceof Content.Scalar scalar && scalar.choices().isEmpty()
        ? formFor(branch.types(), scalar.notation() == Content.Notation.DATE)
        : Optional.empty();
  }

  /** A copy of a value with each such value changed. A missing node leaves one out. */
  private JsonNode changed(JsonNode value, SchemaTree place, boolean optional, Change change) {
    Optional<CopiedForm> form = formOf(value, place);
    if (form.isPresent()) {
      return change.of(form.get(), value, optional);
    }
    SchemaTree taken = place.takenBy(value);
    if (value.isArray()) {
      ArrayNode list = Json.array();
      Json.elements(value)
          .map(element -> changed(element, taken.element(), false, change))
          .filter(element -> !element.isMissingNode())
          .forEach(list::add);
      return list;
    }
    if (!value.isObject()) {
      return value;
    }
    ObjectNode object = Json.object();
    Set<String> keys = new LinkedHashSet<>();
    value.fieldNames().forEachRemaining(keys::add);
    keys.addAll(taken.propertyNames());
    for (String key : keys) {
      JsonNode member = changedMember(value.path(key), key, taken, change);
      if (!member.isMissingNode()) {
        object.set(key, member);
      }
    }
    return object;
  }

  private JsonNode changedMember(JsonNode value, String key, SchemaTree owner, Change change) {
    boolean optional = owner.declares(key) && !owner.requires(key);
    SchemaTree place = owner.member(key);
    return WordedChoice.of(place, optional)
        .filter(choice -> owner.declares(key))
        .map(choice -> change.of(choice, value, optional))
        .orElseGet(() -> value.isMissingNode() ? value : changed(value, place, optional, change));
  }

  private JsonNode read(ValueForm form, JsonNode sent, boolean optional) {
    return form.read(sent, optional, source);
  }

  @Override
  public ObjectNode schema() {
    return schema;
  }

  @Override
  public JsonNode decode(JsonNode reply) {
    return changed(plain.decode(reply), tree, false, this::read);
  }

  /** The last copy may be cut off, and 25/03/20 is another day than 25/03/2018. */
  @Override
  public Optional<JsonNode> decodeUnfinished(JsonNode reply) {
    return plain
        .decodeUnfinished(reply)
        .map(
            value ->
                changed(
                    value,
                    tree,
                    false,
                    (form, sent, optional) ->
                        !sent.isNumber() && endsWith(value, sent)
                            ? MissingNode.getInstance()
                            : read(form, sent, optional)))
        .filter(value -> !value.isMissingNode());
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
    return plain
        .decodeElement(element)
        .map(sent -> sent.takenFrom(changed(sent.alone(), tree, false, this::read)));
  }

  @Override
  public JsonNode encode(JsonNode value) {
    return encode(value, "");
  }

  @Override
  public JsonNode encode(JsonNode value, String text) {
    Source example = new Source(text, spans);
    return plain.encode(
        changed(value, tree, false, (form, known, optional) -> form.write(known, example)));
  }

  @Override
  public boolean admits(JsonNode reply) {
    return Dialects.admits(schema, reply) || plain.admits(reply);
  }
}
