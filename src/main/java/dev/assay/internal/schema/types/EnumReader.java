package dev.assay.internal.schema.types;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.Choices;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.schema.shape.Enumeration;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Reads an enum's constants under the names that Jackson writes for them. */
final class EnumReader {
  private EnumReader() {}

  static Enumeration read(Site site, TypeReader reader) {
    Class<?> type = site.raw();
    reader.visit(type);
    if (!Access.isJdk(type)) {
      Access.require(site);
    }
    List<Enum<?>> constants = new ArrayList<>();
    List<JsonNode> names = new ArrayList<>();
    StringJoiner meanings = new StringJoiner("; ", "", ".").setEmptyValue("");
    for (Object value : type.getEnumConstants()) {
      Enum<?> constant = (Enum<?>) value;
      Field field = fieldOf(constant);
      SchemaHints hints = reader.hintsIn(field.getAnnotations());
      JsonIgnore ignore = field.getAnnotation(JsonIgnore.class);
      if ((ignore != null && ignore.value()) || hints.says("hidden", true)) {
        continue;
      }
      JsonNode name = reader.mapper().valueToTree(constant);
      if (!name.isValueNode()
          || name.isNull()
          || names.contains(name)
          || (!names.isEmpty() && name.getNodeType() != names.get(0).getNodeType())) {
        throw site.refuse(
            "cannot tell "
                + type.getSimpleName()
                + "."
                + constant.name()
                + " from the other constants by one plain value",
            "give each a name of its own with @JsonProperty");
      }
      constants.add(constant);
      names.add(name);
      JsonPropertyDescription jacksons = field.getAnnotation(JsonPropertyDescription.class);
      String meaning = jacksons != null ? jacksons.value() : hints.description();
      if (jacksons != null || !meaning.isEmpty()) {
        meanings.add(name + ": " + meaning.replaceFirst("\\.$", ""));
      }
    }
    if (constants.isEmpty()) {
      throw site.refuse("is an enum with no constants", "add some, or use a String");
    }
    JsonClassDescription description = type.getAnnotation(JsonClassDescription.class);
    return new Enumeration(
        constants,
        new Choices(names),
        Schemas.join(
            reader.describe(type, description == null ? null : description.value()),
            meanings.toString()));
  }

  private static Field fieldOf(Enum<?> constant) {
    try {
      return constant.getDeclaringClass().getField(constant.name());
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException("Every enum constant is a field", e);
    }
  }
}
