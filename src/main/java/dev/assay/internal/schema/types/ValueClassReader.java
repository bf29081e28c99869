package dev.assay.internal.schema.types;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import dev.assay.internal.schema.kotlin.KotlinMember;
import dev.assay.internal.schema.kotlin.ValueClass;
import dev.assay.internal.schema.rules.BeanValidation;
import dev.assay.internal.schema.rules.Validators;
import dev.assay.internal.schema.shape.Constrained;
import dev.assay.internal.schema.shape.Factory;
import dev.assay.internal.schema.shape.Shape;
import dev.assay.internal.schema.shape.Wrapper;
import java.lang.annotation.Annotation;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Reads a Kotlin value class as the value inside it. */
final class ValueClassReader {
  private ValueClassReader() {}

  /** The shape of an instance of the class. */
  static Shape boxed(Site site, Validators validators, String description, TypeReader reader) {
    ValueClass type = new ValueClass(site.raw());
    Field field = Declarations.fieldsOf(site.raw()).get(0);
    KotlinMember property =
        reader.kotlin().properties(site.raw(), field.getName()).findFirst().orElseThrow();
    Declarations declared = Declarations.named(site.raw(), field.getName(), null, null);
    Stream<Annotation> onParameter =
        reader
            .kotlin()
            .primaryParameters(site.raw(), field.getName())
            .flatMap(parameter -> parameter.annotations().stream());
    SchemaHints hints =
        SchemaHints.of(
            Stream.of(
                    Stream.of(declared.annotations()), property.annotations().stream(), onParameter)
                .flatMap(each -> each)
                .toArray(Annotation[]::new));
    JavaType inside =
        reader
            .mapper()
            .getTypeFactory()
            .resolveMemberType(field.getGenericType(), site.type().getBindings());
    Site content =
        site.member(
                field.getName(),
                inside,
                declared.types(),
                declared.metadataIn(validators.describe(site.raw())))
            .with(property.type(), hints);
    return new Wrapper(
        reader.read(content, false, reader::bare),
        description,
        factory(type, field, site),
        type::unbox,
        validators.rulesOf(site.raw(), site.nestedGroups()));
  }

  /** The user's own creator comes first, since it may check or tidy the value. */
  private static Factory factory(ValueClass type, Field inside, Site site) {
    List<Method> creators =
        KotlinClasses.creatorFunctionsIn(site.raw())
            .filter(creator -> !ValueClass.isConstructor(creator))
            .toList();
    if (creators.isEmpty()) {
      return values -> type.create(values[0]);
    }
    Method creator = creators.get(0);
    if (creators.size() > 1
        || !Arrays.equals(creator.getParameterTypes(), new Class<?>[] {inside.getType()})) {
      throw site.refuse(
          "is a value class whose @JsonCreator takes something other than the value inside it",
          "parse it from a string with TypeOptions.withScalar");
    }
    creator.trySetAccessible();
    return values -> {
      Object made = creator.invoke(null, values[0]);
      return made == null || site.raw().isInstance(made) ? made : type.box(made);
    };
  }

  /** The shape of a place where the JVM holds just the value inside the class. */
  static Shape unboxed(Site site, Class<?> valueClass, TypeReader reader) {
    Shape boxed = reader.bare(site.standIn(reader.mapper().constructType(valueClass)));
    if (reader.settings().scalars().containsKey(valueClass)) {
      return unboxing(boxed, valueClass);
    }
    // The constraints here judge the very value that is written, unlike those on other wrappers.
    return new Constrained(unboxing(boxed, valueClass), List.of(), Set.of());
  }

  private static Shape unboxing(Shape boxed, Class<?> valueClass) {
    ValueClass type = new ValueClass(valueClass);
    return new Wrapper(
        boxed, "", values -> type.unbox(requireNonNull(values[0])), type::box, BeanValidation.NONE);
  }
}
