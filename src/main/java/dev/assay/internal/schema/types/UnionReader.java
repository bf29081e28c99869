package dev.assay.internal.schema.types;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.annotation.JsonTypeName;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.assay.internal.schema.kotlin.KotlinClass;
import dev.assay.internal.schema.kotlin.ValueClass;
import dev.assay.internal.schema.shape.Struct;
import dev.assay.internal.schema.shape.Union;
import dev.assay.internal.support.json.Json;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads a sealed type, or one with {@code @JsonSubTypes}, as a choice of tagged objects. */
final class UnionReader {
  private final TypeReader reader;
  private final Site site;
  private final BeanDescription bean;
  private final Map<Class<?>, String> listedNames = new HashMap<>();
  private final Set<Class<?>> subtypes = new LinkedHashSet<>();

  UnionReader(TypeReader reader, Site site, BeanDescription bean) {
    this.reader = reader;
    this.site = site;
    this.bean = bean;
  }

  static boolean hasVariants(Class<?> type, TypeReader reader) {
    return !permittedBy(type, reader).isEmpty()
        || type.getDeclaredAnnotation(JsonSubTypes.class) != null;
  }

  private static List<Class<?>> permittedBy(Class<?> type, TypeReader reader) {
    if (type.isSealed()) {
      return List.of(type.getPermittedSubclasses());
    }
    KotlinClass kotlin = reader.kotlinClass(type);
    return kotlin == null ? List.of() : kotlin.sealedSubclasses();
  }

  Union read() {
    collect(site.raw());
    Map<String, Union.Variant> variants = new LinkedHashMap<>();
    for (Class<?> subtype : subtypes) {
      if ((!Modifier.isAbstract(subtype.getModifiers()) || !hasVariants(subtype, reader))
          && fits(subtype)) {
        Union.Variant variant = variant(subtype);
        if (variants.put(variant.name(), variant) != null) {
          throw site.refuse(
              "has two variants named " + Json.quote(variant.name()),
              "rename one with @JsonTypeName");
        }
      }
    }
    if (variants.isEmpty()) {
      throw site.refuse("has no variants", "list them in @JsonSubTypes");
    }
    List<Union.Variant> all = List.copyOf(variants.values());
    return new Union(tag(all), all, reader.describe(site.raw(), bean.findClassDescription()));
  }

  private void collect(Class<?> type) {
    if (!subtypes.add(type)) {
      return;
    }
    JsonSubTypes listed = type.getDeclaredAnnotation(JsonSubTypes.class);
    for (JsonSubTypes.Type subtype : listed == null ? new JsonSubTypes.Type[0] : listed.value()) {
      Stream.concat(Stream.of(subtype.name()), Stream.of(subtype.names()))
          .filter(name -> !name.isEmpty())
          .findFirst()
          .ifPresent(name -> listedNames.put(subtype.value(), name));
      collect(subtype.value());
    }
    if (!type.isEnum()) {
      permittedBy(type, reader).forEach(this::collect);
    }
  }

  /** A {@code Count implements Answer<Integer>} is no {@code Answer<String>}. */
  private boolean fits(Class<?> subtype) {
    TypeFactory types = reader.mapper().getTypeFactory();
    JavaType[] fixed = types.findTypeParameters(types.constructType(subtype), site.raw());
    return IntStream.range(0, fixed.length)
        .allMatch(
            i -> {
              Class<?> wanted = site.type().containedTypeOrUnknown(i).getRawClass();
              return fixed[i].isTypeOrSubTypeOf(wanted) || fixed[i].isTypeOrSuperTypeOf(wanted);
            });
  }

  private Union.Variant variant(Class<?> subtype) {
    Site variant = site.variant(specialize(subtype));
    BeanDescription described =
        reader.mapper().getDeserializationConfig().introspect(variant.type());
    if (subtype.isEnum()
        || described.findJsonValueAccessor() != null
        || (reader.readsForeign() && ValueClass.is(subtype))
        || WrapperReader.isCustom(described.getClassInfo(), reader)) {
      throw variant.refuse(
          "is not written as an object of its members, so it has no place for a tag",
          "wrap it in a record");
    }
    JsonTypeName own = subtype.getAnnotation(JsonTypeName.class);
    String name =
        listedNames.getOrDefault(
            subtype, own == null || own.value().isEmpty() ? subtype.getSimpleName() : own.value());
    Struct struct = ClassReader.open(reader, variant).struct();
    reader.restrictAsClass(
        struct, variant); // for its warnings, as no such rule applies to an object
    return new Union.Variant(name, subtype, struct);
  }

  private JavaType specialize(Class<?> subtype) {
    try {
      return reader.mapper().getTypeFactory().constructSpecializedType(site.type(), subtype);
    } catch (IllegalArgumentException e) {
      throw site.refuse(
          "cannot be a " + subtype.getSimpleName() + " (" + e.getMessage() + ")",
          "use a type that every variant fits");
    }
  }

  /** The property that Jackson's annotation names, or else one that no variant has. */
  private String tag(List<Union.Variant> variants) {
    Predicate<String> taken =
        name -> variants.stream().anyMatch(variant -> variant.struct().has(name));
    JsonTypeInfo info = bean.getClassAnnotations().get(JsonTypeInfo.class);
    String declared =
        info == null
            ? null
            : info.property().isEmpty() ? info.use().getDefaultPropertyName() : info.property();
    if (info == null || declared == null) {
      return Stream.concat(Stream.of("type"), Stream.iterate("kind", name -> name + "_"))
          .filter(taken.negate())
          .findFirst()
          .orElseThrow();
    }
    if (taken.test(declared)
        && !info.visible()
        && info.include() != JsonTypeInfo.As.EXISTING_PROPERTY) {
      throw site.refuse(
          "uses " + Json.quote(declared) + " both as its tag and as a member of a variant",
          "choose another property in @JsonTypeInfo, or set visible = true to give that member the"
              + " tag");
    }
    return declared;
  }
}
