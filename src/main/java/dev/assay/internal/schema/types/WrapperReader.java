package dev.assay.internal.schema.types;

import com.fasterxml.jackson.annotation.JsonClassDescription;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.annotation.JsonDeserialize;
import com.fasterxml.jackson.databind.introspect.Annotated;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedWithParams;
import com.fasterxml.jackson.databind.introspect.PotentialCreator;
import com.fasterxml.jackson.databind.introspect.PotentialCreators;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.ClassUtil;
import com.fasterxml.jackson.databind.util.Converter;
import dev.assay.internal.schema.rules.BeanValidation;
import dev.assay.internal.schema.rules.Validators;
import dev.assay.internal.schema.shape.Factory;
import dev.assay.internal.schema.shape.Scalar;
import dev.assay.internal.schema.shape.Shape;
import dev.assay.internal.schema.shape.Wrapper;
import jakarta.validation.ValidationException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Parameter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads types that are made from one other value, by a creator, a converter or a deserializer. */
final class WrapperReader {
  private final TypeReader reader;
  private final Site site;
  private final ObjectMapper mapper;

  WrapperReader(TypeReader reader, Site site) {
    this.reader = reader;
    this.site = site;
    this.mapper = reader.mapper();
  }

  /** The shape that {@code @JsonDeserialize} gives a class or a member, if it gives one. */
  Optional<Shape> custom(Annotated annotated) {
    JsonDeserialize hints = reader.find(annotated, JsonDeserialize.class);
    if (hints == null || reader.settings().scalars().containsKey(site.raw())) {
      return Optional.empty();
    }
    if (isUsers(hints.contentUsing())
        || isUsers(hints.keyUsing())
        || isUsers(hints.contentConverter())) {
      throw site.refuse(
          "has a custom deserializer for its elements, whose JSON is unknown",
          "move it to the element's class, or use TypeOptions.withScalar");
    }
    if (isUsers(hints.converter())) {
      return Optional.of(converted(hints.converter()));
    }
    return isUsers(hints.using()) ? Optional.of(deserialized(hints.using())) : Optional.empty();
  }

  /** Whether the user's own code builds the whole of a class or a member. */
  static boolean isCustom(Annotated annotated, TypeReader reader) {
    JsonDeserialize hints = reader.find(annotated, JsonDeserialize.class);
    return hints != null && (isUsers(hints.using()) || isUsers(hints.converter()));
  }

  /** Jackson's own deserializers, such as those for java.time, read what Assay reads anyway. */
  private static boolean isUsers(Class<?> handler) {
    return !handler.getName().startsWith("com.fasterxml.jackson.");
  }

  @SuppressWarnings("unchecked") // It is given values of its own input type.
  private Shape converted(Class<?> converterClass) {
    var converter = (Converter<@Nullable Object, @Nullable Object>) instanceOf(converterClass);
    JavaType wire = converter.getInputType(mapper.getTypeFactory());
    return wrapper(reader.read(site.standIn(wire)), values -> converter.convert(values[0]), wire);
  }

  private Shape deserialized(Class<?> deserializerClass) {
    Map<Class<?>, Class<?>> wireTypes = reader.settings().wireTypes();
    Class<?> wire = wireTypes.getOrDefault(deserializerClass, wireTypes.get(site.raw()));
    if (wire == null) {
      throw site.refuse(
          "is read by " + deserializerClass.getSimpleName() + ", whose JSON is unknown",
          "declare it with TypeOptions.withWireType("
              + site.raw().getSimpleName()
              + ".class, String.class) or the like");
    }
    Shape content = reader.read(site.standIn(mapper.constructType(wire)));
    ObjectReader jackson =
        mapper.copy().registerModule(moduleOf(deserializerClass)).readerFor(site.type());
    return wrapper(
        content,
        values -> jackson.readValue(content.writeNullable(values[0])),
        mapper.constructType(wire));
  }

  @SuppressWarnings("unchecked") // The annotation put this deserializer on this type.
  private SimpleModule moduleOf(Class<?> deserializerClass) {
    var deserializer = (JsonDeserializer<Object>) instanceOf(deserializerClass);
    return new SimpleModule().addDeserializer((Class<Object>) site.raw(), deserializer);
  }

  private Object instanceOf(Class<?> handler) {
    Access.requireHandler(site, handler);
    try {
      return ClassUtil.createInstance(handler, true);
    } catch (IllegalArgumentException e) {
      throw site.refuse(
          "is read by "
              + handler.getSimpleName()
              + ", which cannot be made ("
              + e.getMessage()
              + ")",
          "give it a constructor without parameters");
    }
  }

  private Shape wrapper(Shape content, Factory factory, JavaType wire) {
    JsonClassDescription description = site.raw().getAnnotation(JsonClassDescription.class);
    ObjectMapper jackson = mapper;
    return new Wrapper(
        content,
        reader.describe(site.raw(), description == null ? null : description.value()),
        factory,
        value -> jackson.convertValue(value, wire),
        rulesOfWhole());
  }

  /** A scalar of the user's own, with the constraints that its class declares. */
  Shape validated(Scalar scalar) {
    BeanValidation rules = rulesOfWhole();
    return rules.equals(BeanValidation.NONE)
        ? scalar
        : new Wrapper(scalar, "", values -> values[0], value -> value, rules);
  }

  private BeanValidation rulesOfWhole() {
    if (Access.isJdk(site.raw()) || site.type().isArrayType()) {
      return BeanValidation.NONE;
    }
    reader.visit(site.raw());
    BeanValidation rules;
    try {
      rules = reader.validatorsOf(site).cascadingRulesOf(site.raw(), site.nestedGroups());
    } catch (ValidationException e) {
      throw site.refuseConstraints(e);
    }
    if (!rules.equals(BeanValidation.NONE)) {
      Access.require(site);
    }
    return rules;
  }

  /** The shape of a class with {@code @JsonValue} or a delegating creator, if it has either. */
  @Nullable Shape delegating(BeanDescription bean, Validators validators, String description) {
    AnnotatedMember accessor = bean.findJsonValueAccessor();
    AnnotatedWithParams creator = creator(bean, accessor);
    if (creator == null) {
      return null;
    }
    creator.fixAccess(true);
    List<Field> fields = Declarations.fieldsOf(site.raw());
    boolean holdsItAsGiven =
        fields.size() == 1 && fields.get(0).getType() == creator.getRawParameterType(0);
    Parameter parameter = ((Executable) creator.getMember()).getParameters()[0];
    Declarations declared =
        Declarations.named(
            site.raw(), holdsItAsGiven ? fields.get(0).getName() : "value", null, parameter);
    Site content =
        site.member(
            declared.javaName(),
            creator.getParameterType(0),
            holdsItAsGiven ? declared.types() : List.of(parameter.getAnnotatedType()),
            holdsItAsGiven ? declared.metadataIn(validators.describe(site.raw())) : List.of());
    SchemaHints hints =
        reader.hintsIn(holdsItAsGiven ? declared.annotations() : parameter.getAnnotations());
    SkippedRules.requireKnown(content, parameter.getAnnotations());
    Shape shape = reader.read(content.with(null, hints), false, reader::bare);
    if (accessor != null) {
      accessor.fixAccess(true);
    }
    return new Wrapper(
        shape,
        description,
        values -> creator.call1(values[0]),
        accessor == null ? declared.reader(content.chain()) : accessor::getValue,
        validators.rulesOf(site.raw(), site.nestedGroups()));
  }

  private @Nullable AnnotatedWithParams creator(
      BeanDescription bean, @Nullable AnnotatedMember accessor) {
    PotentialCreators creators = bean.getPotentialCreators();
    Stream<AnnotatedWithParams> explicit =
        creators.getExplicitDelegating().stream()
            .map(PotentialCreator::creator)
            .filter(creator -> creator.getParameterCount() == 1);
    if (accessor == null) {
      return creators.hasPropertiesBased()
          ? null
          : explicit
              .min(Comparator.comparing(creator -> creator.getRawParameterType(0).getName()))
              .orElse(null);
    }
    List<AnnotatedWithParams> declared =
        explicit
            .sorted(
                Comparator.comparing(
                    creator -> creator.getRawParameterType(0) != accessor.getRawType()))
            .toList();
    Stream<AnnotatedWithParams> implicit =
        Stream.<AnnotatedWithParams>concat(
                bean.getFactoryMethods().stream(), bean.getConstructors().stream())
            .filter(
                creator ->
                    creator.getParameterCount() == 1
                        && creator.getRawParameterType(0) == accessor.getRawType());
    return Stream.concat(declared.stream(), implicit)
        .findFirst()
        .orElseThrow(
            () ->
                site.refuse(
                    "has @JsonValue, but nothing that builds it from that value",
                    "add a @JsonCreator that takes a " + accessor.getRawType().getSimpleName()));
  }
}
