package dev.assay.internal.schema.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.Choices;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * One of several objects, told apart by a tag that comes first, so that the model chooses first.
 */
public final class Union implements Shape {
  /** One of the types, and the tag's value for it. */
  public record Variant(String name, Class<?> type, Struct struct) {}

  private final String tag;
  private final List<Variant> variants;
  private final Choices names;
  private final String description;

  public Union(String tag, List<Variant> variants, String description) {
    this.tag = tag;
    this.variants = variants;
    this.names = Choices.ofStrings(variants.stream().map(Variant::name).toList());
    this.description = description;
  }

  /** The variant that the JSON's tag names, or else this union itself. */
  Shape variantIn(JsonNode json) {
    int index = names.indexOf(json.path(tag));
    return index < 0 ? this : variants.get(index).struct();
  }

  @Override
  public String jsonType() {
    return "object";
  }

  @Override
  public ObjectNode schema(Definitions definitions) {
    List<ObjectNode> branches = new ArrayList<>();
    for (Variant variant : variants) {
      ObjectNode leading =
          Json.object().set(tag, Schemas.ofType("string").put("const", variant.name()));
      branches.add(variant.struct().schema(leading, definitions));
    }
    return Schemas.describe(Schemas.unionOf(branches), description);
  }

  @Override
  public Object bind(JsonNode json, FieldPath path, Binding binding) {
    if (!(json instanceof ObjectNode object)) {
      return binding.wrongType(path, "an object", json);
    }
    if (!object.has(tag)) {
      return binding.fail(
          binding.issues.issue(
              path.property(tag),
              IssueFactory.MISSING,
              "is required but missing; give one of " + names.values()));
    }
    int index = binding.choose(names, object.get(tag), path.property(tag));
    if (index < 0) {
      return UNBOUND;
    }
    Variant variant = variants.get(index);
    ObjectNode members = Json.object().setAll(object);
    return variant
        .struct()
        .bind(
            variant.struct().has(tag) ? members.put(tag, variant.name()) : members.without(tag),
            path,
            binding);
  }

  @Override
  public JsonNode write(Object value) {
    Variant variant =
        variants.stream()
            .filter(candidate -> candidate.type() == value.getClass())
            .findFirst()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        value.getClass().getName() + " is none of " + names.values()));
    return Json.object().put(tag, variant.name()).setAll(variant.struct().write(value));
  }

  @Override
  public boolean canEnd(Set<Shape> entered) {
    return variants.stream().anyMatch(variant -> variant.struct().canEnd(entered));
  }
}
