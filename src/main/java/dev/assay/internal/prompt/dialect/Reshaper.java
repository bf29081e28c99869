package dev.assay.internal.prompt.dialect;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.prompt.dialect.Subset.Trait;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes a schema's normal form in the keywords of a subset, and notes what has to be undone. */
final class Reshaper {
  private static final Rule NOT_EMPTY = new Rule("minLength", IntNode.valueOf(1));

  private final Subset subset;
  private final Map<String, Form> definitions;
  private final WalkLimit walkLimit = new WalkLimit();
  private final Changes changes = new Changes();
  private boolean inDefinition;

  private Reshaper(Subset subset, Map<String, Form> definitions) {
    this.subset = subset;
    this.definitions = definitions;
  }

  /** Throws {@link DoesNotFit} if the subset cannot carry the schema. */
  static WireSchema reshape(ObjectNode schema, Subset subset) {
    Normaliser normaliser = new Normaliser(schema);
    Form form = normaliser.form(List.of(schema));
    Reshaper reshaper = new Reshaper(subset, normaliser.definitions());
    ObjectNode body = reshaper.write(reshaper.unrolled(form), FieldPath.ROOT);
    String wrapper = body.path("type").asText().equals("object") ? null : Wire.wrapperName(schema);
    ObjectNode root = wrapper == null ? body : Schemas.objectOf(Json.object().set(wrapper, body));
    reshaper.writeDefinitions(root);
    subset.limits().forEach((limit, most) -> limit.check(root, most));
    reshaper.changes.trace(root);
    return new Wire(root, wrapper, reshaper.changes);
  }

  /** A root may not be a reference, and llama.cpp cannot refer to the root. */
  private Form unrolled(Form form) {
    if (form instanceof Form.Described described) {
      return new Form.Described(described.description(), unrolled(described.form()));
    }
    return form instanceof Form.Ref ref ? definition(ref) : form;
  }

  private Form definition(Form.Ref ref) {
    return requireNonNull(definitions.get(ref.name()));
  }

  private void writeDefinitions(ObjectNode root) {
    if (!definitions.isEmpty() && !subset.has(Trait.RECURSION)) {
      throw new DoesNotFit("the schema is recursive");
    }
    inDefinition = true;
    definitions.forEach(
        (name, form) -> {
          if (subset.has(Trait.OPTIONAL_CYCLES) && leadsToReference(form)) {
            throw new DoesNotFit("the schema is recursive other than through a property");
          }
          root.withObjectProperty("$defs").set(name, write(form, FieldPath.ROOT.property(name)));
        });
  }

  private ObjectNode write(Form form, FieldPath path) {
    return walkLimit.descend(() -> writeOne(form, path));
  }

  private ObjectNode writeOne(Form form, FieldPath path) {
    if (form instanceof Form.Described described) {
      ObjectNode schema = writeOne(described.form(), path);
      // A reference takes no siblings.
      ObjectNode holder = schema.has("$ref") ? Schemas.unionOf(List.of(schema)) : schema;
      return Schemas.introduce(holder, described.description());
    } else if (form instanceof Form.Ref ref) {
      return Json.object().put("$ref", "#/$defs/" + ref.name());
    } else if (form instanceof Form.Union union) {
      return union(union, path);
    } else if (form instanceof Form.Scalar scalar) {
      return withRules(Schemas.ofType(scalar.type()), scalar.rules());
    } else if (form instanceof Form.Items items) {
      return array(items, path);
    } else if (form instanceof Form.Fields fields) {
      return fields.extrasMatter() && !subset.has(Trait.MAPS) && fields.properties().isEmpty()
          ? pairs(fields, path)
          : object(fields, path);
    }
    return any((Form.Any) form, path);
  }

  private ObjectNode any(Form.Any any, FieldPath path) {
    ObjectNode schema = Json.object();
    if (subset.has(Trait.ANY_VALUE_BY_TYPE)) {
      ArrayNode branches = schema.putArray("anyOf");
      Stream.of("string", "number", "boolean", "null").map(Schemas::ofType).forEach(branches::add);
      branches.add(Schemas.ofType("object").put("additionalProperties", true));
      branches.add(Schemas.ofType("array"));
    } else if (!subset.has(Trait.ANY_VALUE)) {
      throw doesNotFit(path, "may be a value of any type");
    }
    any.rules().forEach(rule -> Schemas.describe(schema, rule.inWords()));
    return schema;
  }

  private ObjectNode union(Form.Union union, FieldPath path) {
    if (union.isNever()) {
      throw doesNotFit(path, "can have no valid value");
    }
    List<Form> arrayLike = alternatives(union).filter(this::isSentAsArray).toList();
    if (arrayLike.stream().map(Form::getClass).distinct().count() > 1) {
      throw doesNotFit(path, "may be a map or a list, which would look the same");
    }
    return anyOf(union.branches().stream().map(branch -> write(branch, path)).toList());
  }

  private ObjectNode anyOf(List<ObjectNode> branches) {
    ObjectNode first = branches.get(0);
    if (subset.has(Trait.NULL_IN_TYPE)
        && branches.size() == 2
        && first.path("type").isTextual()
        && !first.path("type").asText().equals("null")
        && branches.get(1).equals(Schemas.ofType("null"))) {
      if (first.path("enum") instanceof ArrayNode choices) {
        first.set("enum", choices.deepCopy().addNull());
      }
      return first.set("type", Json.array().add(first.path("type")).add("null"));
    }
    return Schemas.unionOf(branches);
  }

  private boolean isSentAsArray(Form form) {
    return form instanceof Form.Items
        || (form instanceof Form.Fields fields && fields.extrasMatter() && !subset.has(Trait.MAPS));
  }

  private ObjectNode array(Form.Items items, FieldPath path) {
    ObjectNode schema = Schemas.ofType("array");
    if (items.item().isNever()) {
      return Schemas.describe(schema.set("items", Schemas.ofType("null")), "Always empty");
    }
    return withRules(schema.set("items", write(items.item(), path.key("*"))), items.rules());
  }

  private ObjectNode object(Form.Fields fields, FieldPath path) {
    boolean isMap = fields.extrasMatter() && fields.properties().isEmpty();
    if (fields.extrasMatter() && !isMap && !subset.has(Trait.EXTRA_KEYS)) {
      throw doesNotFit(path, "has free keys beside its properties");
    }
    if (fields.properties().containsKey("$ref") && subset.has(Trait.NO_REF_PROPERTY)) {
      throw doesNotFit(path, "has a property named $ref");
    }
    ObjectNode schema = Schemas.ofType("object");
    if (!isMap) {
      writeProperties(schema, fields, path);
    }
    List<Rule> rules = fields.rules();
    if (fields.extraValue().isNever() || !(isMap || subset.has(Trait.EXTRA_KEYS))) {
      schema.put("additionalProperties", false);
    } else if (fields.extrasMatter()) {
      boolean free = fields.extraValue().equals(new Form.Any(List.of()));
      schema.set(
          "additionalProperties",
          free ? BooleanNode.TRUE : write(fields.extraValue(), path.key("*")));
      ObjectNode key = write(fields.extraKey(), path);
      if (!key.equals(Schemas.ofType("string"))) {
        rules = Normaliser.plus(rules, new Rule("propertyNames", key));
      }
    }
    return withRules(schema, rules);
  }

  private void writeProperties(ObjectNode schema, Form.Fields fields, FieldPath path) {
    ObjectNode properties = schema.putObject("properties");
    ArrayNode required = schema.putArray("required");
    fields
        .properties()
        .forEach(
            (name, form) -> {
              ObjectNode property = write(form, path.property(name));
              boolean isRequired = fields.required().contains(name);
              boolean nullable = alternatives(form).anyMatch(Reshaper::takesNull);
              if (!isRequired && !nullable && subset.has(Trait.ALL_REQUIRED)) {
                property = orNull(property);
                changes.nullMeansAbsentIn(property);
              }
              properties.set(name, property);
              if (isSentAsRequired(form, isRequired, nullable)) {
                required.add(name);
              }
            });
    if (subset.has(Trait.REQUIRED_FIRST)) {
      ObjectNode ordered = schema.putObject("properties");
      required.forEach(name -> ordered.set(name.asText(), properties.get(name.asText())));
      ordered.setAll(properties);
    }
    if (subset.has(Trait.ORDERING) && properties.size() > 1) {
      fields.properties().keySet().forEach(schema.putArray("propertyOrdering")::add);
    }
  }

  private boolean isSentAsRequired(Form form, boolean required, boolean nullable) {
    if (inDefinition && subset.has(Trait.OPTIONAL_CYCLES) && leadsToReference(form)) {
      return false;
    }
    return required
        || subset.has(Trait.ALL_REQUIRED)
        || (nullable && subset.has(Trait.NULLABLE_REQUIRED));
  }

  private ObjectNode orNull(ObjectNode schema) {
    if (schema.path("anyOf") instanceof ArrayNode branches) {
      branches.add(Schemas.ofType("null"));
      return schema;
    }
    String description = schema.path("description").asText();
    return Schemas.describe(
        anyOf(List.of(schema.without("description"), Schemas.ofType("null"))), description);
  }

  private ObjectNode pairs(Form.Fields map, FieldPath path) {
    ObjectNode pair = Json.object();
    pair.set(Changes.KEY, write(map.extraKey(), path));
    pair.set(Changes.VALUE, write(map.extraValue(), path.key("*")));
    ObjectNode schema = Schemas.ofType("array").set("items", Schemas.objectOf(pair));
    changes.standsForMap(schema);
    Schemas.describe(schema, "One item for each key, with no key twice");
    return withRules(schema, map.rules().stream().map(Reshaper::countingItems).toList());
  }

  private static Rule countingItems(Rule rule) {
    return switch (rule.keyword()) {
      case "minProperties" -> new Rule("minItems", rule.value());
      case "maxProperties" -> new Rule("maxItems", rule.value());
      default -> rule;
    };
  }

  private ObjectNode withRules(ObjectNode schema, List<Rule> rules) {
    for (Rule rule : rules) {
      if (isSendable(rule, schema) && !givesWay(rule, rules, schema)) {
        schema.set(rule.keyword(), rule.value());
      } else if (!(rule.equals(NOT_EMPTY) && rules.contains(Rule.NOT_BLANK))) {
        Schemas.describe(schema, rule.inWords());
      }
    }
    return schema;
  }

  private boolean isSendable(Rule rule, ObjectNode schema) {
    return !rule.equals(Rule.NOT_BLANK) && subset.takes(rule, schema.path("type").asText());
  }

  /** Some engines refuse two kinds of rule on one string, and others enforce only one of them. */
  private boolean givesWay(Rule rule, List<Rule> rules, ObjectNode schema) {
    List<String> stronger =
        switch (rule.keyword()) {
          case "pattern" -> List.of("format");
          case "minLength", "maxLength" ->
              subset.has(Trait.LENGTHS_ALONE) ? List.of("format", "pattern") : List.of();
          default -> List.of();
        };
    return schema.has(rule.keyword())
        || rules.stream()
            .anyMatch(other -> stronger.contains(other.keyword()) && isSendable(other, schema));
  }

  /** The single-typed forms that a value of this form may have. */
  private Stream<Form> alternatives(Form form) {
    return walkLimit.descend(() -> alternativesOf(form.bare()).toList()).stream();
  }

  private Stream<Form> alternativesOf(Form form) {
    if (form instanceof Form.Union union) {
      return union.branches().stream().flatMap(this::alternatives);
    }
    return form instanceof Form.Ref ref ? alternatives(definition(ref)) : Stream.of(form);
  }

  private static boolean takesNull(Form form) {
    return form instanceof Form.Any
        || (form instanceof Form.Scalar scalar && scalar.type().equals("null"));
  }

  /** Whether a reference is reached without passing through a property. */
  private boolean leadsToReference(Form form) {
    return walkLimit.descend(
        () -> {
          Form bare = form.bare();
          return bare instanceof Form.Ref
              || (bare instanceof Form.Items items && leadsToReference(items.item()))
              || (bare instanceof Form.Fields map && leadsToReference(map.extraValue()))
              || (bare instanceof Form.Union union
                  && union.branches().stream().anyMatch(this::leadsToReference));
        });
  }

  private static DoesNotFit doesNotFit(FieldPath path, String problem) {
    String place = path.declared();
    return new DoesNotFit((place.isEmpty() ? "the root" : place) + " " + problem);
  }
}
