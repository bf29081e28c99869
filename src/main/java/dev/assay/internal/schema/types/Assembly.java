package dev.assay.internal.schema.types;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonIgnoreType;
import com.fasterxml.jackson.annotation.JsonIncludeProperties;
import com.fasterxml.jackson.annotation.JsonPropertyOrder;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.annotation.JsonPOJOBuilder;
import com.fasterxml.jackson.databind.introspect.AnnotatedMember;
import com.fasterxml.jackson.databind.introspect.AnnotatedMethod;
import com.fasterxml.jackson.databind.introspect.AnnotatedParameter;
import com.fasterxml.jackson.databind.introspect.AnnotatedWithParams;
import com.fasterxml.jackson.databind.introspect.BeanPropertyDefinition;
import com.fasterxml.jackson.databind.introspect.PotentialCreator;
import dev.assay.internal.schema.kotlin.KotlinConstructor;
import dev.assay.internal.schema.kotlin.KotlinMember;
import dev.assay.internal.schema.shape.Factory;
import dev.assay.internal.schema.shape.Maybe;
import dev.assay.internal.schema.shape.Member;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Builds an object the way Jackson would: by its creator, then setters, then a builder's method.
 */
final class Assembly implements Factory {
  private final AnnotatedWithParams creator;
  private final List<BeanPropertyDefinition> properties;
  private final @Nullable Object[] blankArguments;
  private final int[] argumentIndexes;
  private final @Nullable AnnotatedMethod build;
  private final @Nullable KotlinConstructor kotlin;
  private final @Nullable Method[] lombokDefaults;

  private Assembly(
      AnnotatedWithParams creator,
      List<BeanPropertyDefinition> properties,
      @Nullable AnnotatedMethod build,
      Site site,
      TypeReader reader) {
    this.creator = creator;
    this.properties = properties;
    this.build = build;
    this.blankArguments =
        IntStream.range(0, creator.getParameterCount())
            .mapToObj(i -> blank(creator.getRawParameterType(i)))
            .toArray();
    this.argumentIndexes =
        properties.stream().mapToInt(property -> argumentIndex(property, creator)).toArray();
    this.lombokDefaults = new Method[properties.size()];
    for (int i = 0; i < lombokDefaults.length && reader.readsForeign(); i++) {
      lombokDefaults[i] =
          ForeignAnnotations.lombokDefaultOf(
              Declarations.of(site.raw(), properties.get(i)).field());
    }
    this.kotlin =
        reader.readsForeign()
            ? reader.kotlin().constructor(creator.getMember()).orElse(null)
            : null;
    if (kotlin != null) {
      requireArguments(kotlin, site);
    }
    creator.fixAccess(true);
    properties.stream()
        .filter(property -> argumentIndex(property, creator) < 0)
        .forEach(property -> property.getNonConstructorMutator().fixAccess(true));
  }

  private void requireArguments(KotlinConstructor constructor, Site site) {
    BitSet given = new BitSet();
    IntStream.of(argumentIndexes).filter(index -> index >= 0).forEach(given::set);
    for (int i = 0; i < blankArguments.length; i++) {
      KotlinMember parameter = constructor.parameters().get(i);
      if (!given.get(i)
          && blankArguments[i] == null
          && !parameter.hasDefault()
          && !parameter.type().isNullable()) {
        throw site.named(parameter.name())
            .refuse("is ignored, but cannot be null", "give it a default, or make it nullable");
      }
    }
  }

  static Assembly of(Site site, BeanDescription value, MemberReader members, TypeReader reader) {
    ObjectMapper mapper = reader.mapper();
    Class<?> builder = value.findPOJOBuilder();
    if (builder != null) {
      reader.visit(builder);
    }
    BeanDescription bean =
        builder == null
            ? value
            : mapper
                .getDeserializationConfig()
                .introspectForBuilder(builderType(builder, site, mapper), value);
    AnnotatedWithParams creator = creator(site, bean);
    if (bean.findAnySetterAccessor() != null) {
      throw site.refuse(
          "takes any key through @JsonAnySetter, which has no schema", "use a Map member");
    }

    // A renamed parameter and the field that it fills are two properties to Jackson, and one here.
    Set<String> filled = new HashSet<>();
    List<BeanPropertyDefinition> properties = new ArrayList<>();
    for (BeanPropertyDefinition property :
        bean.findProperties().stream().sorted(declarationOrder(value, creator)).toList()) {
      if (isSettable(property, creator)
          && !isIgnored(property, bean)
          && !(builder != null && addsToAnother(property, bean, site))
          && filled.add(Declarations.of(site.raw(), property).javaName())
          && !members.hides(property)) {
        properties.add(property);
      }
    }
    if (properties.isEmpty()
        && !site.raw().isRecord()
        && !Declarations.fieldsOf(site.raw()).isEmpty()) {
      throw site.refuse(
          "has no property that Jackson can set",
          "make it a record, or give it setters or a @JsonCreator");
    }
    return new Assembly(
        creator, properties, builder == null ? null : buildMethod(site, bean), site, reader);
  }

  private static boolean isIgnored(BeanPropertyDefinition property, BeanDescription bean) {
    String name = property.getName();
    JsonIgnoreProperties ignored = bean.getClassAnnotations().get(JsonIgnoreProperties.class);
    JsonIncludeProperties included = bean.getClassAnnotations().get(JsonIncludeProperties.class);
    JsonIgnoreType type = property.getRawPrimaryType().getAnnotation(JsonIgnoreType.class);
    return bean.getIgnoredPropertyNames().contains(name)
        || JsonIgnoreProperties.Value.from(ignored).findIgnoredForDeserialization().contains(name)
        || (included != null && !List.of(included.value()).contains(name))
        || (type != null && type.value());
  }

  /**
   * As Lombok's {@code @Singular} writes {@code tag(String)} beside {@code tags} and {@code
   * clearTags}.
   */
  private static boolean addsToAnother(
      BeanPropertyDefinition property, BeanDescription builder, Site site) {
    String name = property.getInternalName();
    boolean hasField =
        Stream.of(site.raw(), builder.getBeanClass())
            .flatMap(type -> Declarations.fieldsOf(type).stream())
            .anyMatch(field -> Member.isSameProperty(field.getName(), name));
    return !hasField
        && builder.findProperties().stream()
            .filter(plural -> Iterable.class.isAssignableFrom(plural.getRawPrimaryType()))
            .filter(plural -> !plural.getInternalName().equals(name))
            .filter(
                plural ->
                    plural
                        .getPrimaryType()
                        .containedTypeOrUnknown(0)
                        .hasRawClass(property.getRawPrimaryType()))
            .map(plural -> "clear" + plural.getInternalName())
            .anyMatch(
                clear ->
                    Stream.of(builder.getBeanClass().getMethods())
                        .anyMatch(method -> method.getName().equalsIgnoreCase(clear)));
  }

  private static JavaType builderType(Class<?> builder, Site site, ObjectMapper mapper) {
    Access.requireHandler(site, builder);
    return builder.getTypeParameters().length == 0
        ? mapper.constructType(builder)
        : mapper.getTypeFactory().constructParametricType(builder, site.type().getBindings());
  }

  private static AnnotatedMethod buildMethod(Site site, BeanDescription builder) {
    JsonPOJOBuilder.Value naming = builder.findPOJOBuilderConfig();
    String name = naming == null ? JsonPOJOBuilder.DEFAULT_BUILD_METHOD : naming.buildMethodName;
    AnnotatedMethod build = builder.findMethod(name, null);
    if (build == null) {
      throw site.refuse(
          "has a builder with no " + name + "() method", "name that method in @JsonPOJOBuilder");
    }
    build.fixAccess(true);
    return build;
  }

  private static AnnotatedWithParams creator(Site site, BeanDescription bean) {
    PotentialCreator withArguments = bean.getPotentialCreators().propertiesBased;
    if (withArguments != null) {
      return withArguments.creator();
    }
    if (bean.getType().isAbstract()) {
      throw site.refuse(
          "is the abstract type " + site.raw().getSimpleName(),
          "seal it, or list its subtypes in @JsonSubTypes");
    }
    if (bean.findDefaultConstructor() == null) {
      throw site.refuse(
          "has no constructor that Jackson can use",
          "make "
              + site.raw().getSimpleName()
              + " a record, or a static class with a @JsonCreator or a constructor without"
              + " parameters"
              + adviceOnLombok(site.raw()));
    }
    return bean.findDefaultConstructor();
  }

  /** Lombok leaves no mark at run time, but its constructors take the fields in their order. */
  private static String adviceOnLombok(Class<?> type) {
    List<Class<?>> fields =
        Declarations.fieldsOf(type).stream().<Class<?>>map(Field::getType).toList();
    boolean hasBuilder =
        Stream.of(type.getMethods()).anyMatch(method -> method.getName().equals("builder"));
    boolean takesFields =
        Stream.of(type.getDeclaredConstructors())
            .anyMatch(constructor -> List.of(constructor.getParameterTypes()).equals(fields));
    if (hasBuilder) {
      return "; with Lombok, add this line above the class: @Jacksonized";
    }
    return takesFields ? "; with Lombok, add this line above the class: @Builder @Jacksonized" : "";
  }

  private static int argumentIndex(BeanPropertyDefinition property, AnnotatedWithParams creator) {
    AnnotatedParameter parameter = property.getConstructorParameter();
    return parameter != null && parameter.getOwner().getMember().equals(creator.getMember())
        ? parameter.getIndex()
        : -1;
  }

  /** A final field beside a creator is one that the creator computes. */
  private static boolean isSettable(BeanPropertyDefinition property, AnnotatedWithParams creator) {
    boolean openField =
        property.hasField()
            && (creator.getParameterCount() == 0
                || !Modifier.isFinal(property.getField().getModifiers()));
    return argumentIndex(property, creator) >= 0
        || (!creator.getDeclaringClass().isRecord() && (property.hasSetter() || openField));
  }

  /** Jackson's own order moves renamed properties, and follows the JVM's order of methods. */
  private static Comparator<BeanPropertyDefinition> declarationOrder(
      BeanDescription bean, AnnotatedWithParams creator) {
    JsonPropertyOrder order = bean.getClassAnnotations().get(JsonPropertyOrder.class);
    List<String> listed = order == null ? List.of() : List.of(order.value());
    List<String> fields =
        Declarations.fieldsOf(bean.getBeanClass()).stream().map(Field::getName).toList();
    return Comparator.<BeanPropertyDefinition>comparingInt(
            property ->
                lastIfAbsent(
                    Math.max(
                        listed.indexOf(property.getName()),
                        listed.indexOf(property.getInternalName()))))
        .thenComparing(property -> order != null && order.alphabetic() ? property.getName() : "")
        .thenComparingInt(property -> lastIfAbsent(argumentIndex(property, creator)))
        .thenComparingInt(property -> lastIfAbsent(fields.indexOf(property.getInternalName())))
        .thenComparing(BeanPropertyDefinition::getName);
  }

  private static int lastIfAbsent(int index) {
    return index < 0 ? Integer.MAX_VALUE : index;
  }

  /** What an ignored parameter gets. */
  private static @Nullable Object blank(Class<?> type) {
    return type.isPrimitive()
        ? Array.get(Array.newInstance(type, 1), 0)
        : Maybe.Holder.of(type).wrap(null);
  }

  List<BeanPropertyDefinition> properties() {
    return properties;
  }

  @Override
  public @Nullable Object create(@Nullable Object[] given) throws Exception {
    @Nullable Object[] values = given.clone();
    @Nullable Object[] arguments = blankArguments.clone();
    for (int i = 0; i < values.length; i++) {
      Method lombokDefault = lombokDefaults[i];
      if (values[i] == null && lombokDefault != null) {
        values[i] = lombokDefault.invoke(null);
      }
      if (argumentIndexes[i] >= 0 && values[i] != null) {
        arguments[argumentIndexes[i]] = values[i];
      }
    }
    Object object = kotlin == null ? creator.call(arguments) : call(kotlin, arguments, values);
    for (int i = 0; i < values.length; i++) {
      // What the reply leaves empty keeps its initial value, and no setter need expect null.
      if (argumentIndexes[i] < 0 && values[i] != null) {
        object = set(object, properties.get(i).getNonConstructorMutator(), values[i]);
      }
    }
    return build == null ? object : build.callOn(object);
  }

  private Object call(
      KotlinConstructor constructor, @Nullable Object[] arguments, @Nullable Object[] values)
      throws Exception {
    BitSet leftOut = new BitSet();
    for (int i = 0; i < arguments.length; i++) {
      leftOut.set(i, constructor.parameters().get(i).hasDefault());
    }
    for (int i = 0; i < values.length; i++) {
      if (argumentIndexes[i] >= 0 && values[i] != null) {
        leftOut.clear(argumentIndexes[i]);
      }
    }
    return leftOut.isEmpty()
        ? creator.call(arguments)
        : constructor.callWithDefaults(arguments, leftOut);
  }

  private Object set(Object object, AnnotatedMember mutator, Object value) throws Exception {
    if (mutator instanceof AnnotatedMethod setter) {
      Object returned = setter.callOnWith(object, new Object[] {value});
      return build != null && returned != null ? returned : object;
    }
    mutator.setValue(object, value);
    return object;
  }
}
