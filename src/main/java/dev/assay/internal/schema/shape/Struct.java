package dev.assay.internal.schema.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.RuleFailure;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.schema.rules.BeanValidation;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import jakarta.validation.ConstraintViolation;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A record or a class, as an object with a fixed set of properties. */
public final class Struct implements Shape {
  private final List<Member> members;
  private final Map<String, Member> byName = new HashMap<>();
  private final String description;
  private final Factory factory;
  private final BeanValidation rules;

  public Struct(List<Member> members, String description, Factory factory, BeanValidation rules) {
    this.members = members;
    this.description = description;
    this.factory = factory;
    this.rules = rules;
    members.forEach(member -> byName.put(member.name(), member));
  }

  public boolean has(String name) {
    return byName.containsKey(name);
  }

  @Nullable Member member(String name) {
    return byName.get(name);
  }

  List<Member> members() {
    return members;
  }

  BeanValidation rules() {
    return rules;
  }

  /** The member that a violation names; a custom validator may give the name in JSON. */
  Optional<Member> memberFor(String javaName) {
    return members.stream()
        .filter(member -> member.javaName().equals(javaName))
        .findFirst()
        .or(() -> members.stream().filter(member -> member.answersTo(javaName)).findFirst())
        .or(() -> Optional.ofNullable(byName.get(javaName)));
  }

  @Override
  public String jsonType() {
    return "object";
  }

  @Override
  public ObjectNode schema(Definitions definitions) {
    return schema(Json.object(), definitions);
  }

  /** The schema with required properties before the members, which replace any of the same name. */
  ObjectNode schema(ObjectNode leading, Definitions definitions) {
    ObjectNode schema = Schemas.describe(Schemas.ofType("object"), description);
    ObjectNode properties = schema.putObject("properties").setAll(leading);
    ArrayNode required = schema.putArray("required");
    leading.fieldNames().forEachRemaining(required::add);
    for (Member member : members) {
      if (!leading.has(member.name())) {
        properties.set(member.name(), member.schema(definitions));
        if (!member.shape().isOptional()) {
          required.add(member.name());
        }
      }
    }
    return schema.put("additionalProperties", false);
  }

  @Override
  public Object bind(JsonNode json, FieldPath path, Binding binding) {
    if (!json.isObject()) {
      return binding.wrongType(path, "an object", json);
    }
    @Nullable Object[] values = new Object[members.size()];
    boolean complete = true;
    int known = 0;
    for (int i = 0; i < values.length; i++) {
      Member member = members.get(i);
      JsonNode given = json.get(member.name());
      known += given == null ? 0 : 1;
      values[i] = member.bind(given, path.property(member.name()), binding);
      complete &= values[i] != UNBOUND;
    }
    if (known < json.size()) {
      json.properties().stream()
          .filter(entry -> !has(entry.getKey()))
          .forEach(entry -> binding.fail(binding.issues.unknownKey(path.key(entry.getKey()))));
    }
    Object value = complete ? factory.createOrReport(values, path, binding) : UNBOUND;
    for (int i = 0; i < values.length && value != UNBOUND; i++) {
      if (isLeftToClass(i, values)) {
        members.get(i).checkDefault(value, path.property(members.get(i).name()), binding);
      }
    }
    Violations.report(violations(value, values, binding), this, json, path, binding);
    return value;
  }

  private boolean isLeftToClass(int member, @Nullable Object[] values) {
    return values[member] == null && members.get(member).hasDefault();
  }

  private Collection<? extends ConstraintViolation<?>> violations(
      Object value, @Nullable Object[] values, Binding binding) {
    if (value == UNBOUND) {
      return violationsOfMembers(values);
    }
    try {
      return rules.check(value);
    } catch (RuleFailure failure) {
      // A rule over several fields may rely on their own rules, as lines.get(0) does on @NotEmpty.
      List<ConstraintViolation<?>> violations = violationsOfMembers(values);
      if (violations.isEmpty() && !binding.hasFailed()) {
        throw failure;
      }
      return violations;
    }
  }

  /** With no object to validate, the members that did bind are judged one by one. */
  private List<ConstraintViolation<?>> violationsOfMembers(@Nullable Object[] values) {
    List<ConstraintViolation<?>> violations = new ArrayList<>();
    for (int i = 0; i < values.length; i++) {
      if (values[i] != UNBOUND && !isLeftToClass(i, values)) {
        violations.addAll(rules.check(members.get(i).javaName(), values[i]));
      }
    }
    return violations;
  }

  @Override
  public ObjectNode write(Object value) {
    ObjectNode json = Json.object();
    members.forEach(member -> json.set(member.name(), member.write(value)));
    return json;
  }

  @Override
  public boolean canEnd(Set<Shape> entered) {
    return members.stream().allMatch(member -> member.shape().canEnd(entered));
  }
}
