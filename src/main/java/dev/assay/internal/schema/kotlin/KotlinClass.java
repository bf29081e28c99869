package dev.assay.internal.schema.kotlin;

import static java.util.Objects.requireNonNull;

import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A class as the Kotlin compiler describes it. */
public final class KotlinClass {
  private static final String MARKER = "kotlin.jvm.internal.DefaultConstructorMarker";

  // The fields of a class, and the kinds that are a single instance.
  private static final int FLAGS = 1;
  private static final int TYPE_PARAMETER = 5;
  private static final int CONSTRUCTOR = 8;
  private static final int PROPERTY = 10;
  private static final int SEALED_SUBCLASS = 16;
  private static final List<Integer> OBJECT_KINDS = List.of(5, 6);

  // The fields of a constructor, a parameter and a property, and the bits of their flags.
  private static final int PARAMETER = 2;
  private static final int NAME = 2;
  private static final int TYPE = 3;
  private static final int PROPERTY_FLAGS = 11;
  private static final int JVM_SIGNATURE = 100;
  private static final int IS_SECONDARY = 4;
  private static final int DECLARES_DEFAULT = 1;
  private static final int IS_LATEINIT = 12;

  // The fields of their signatures on the JVM.
  private static final int METHOD_NAME = 1;
  private static final int DESCRIPTOR = 2;
  private static final int ANNOTATION_HOLDER = 2;
  private static final int GETTER = 3;
  private static final int SETTER = 4;

  private final Class<?> type;
  private final List<MetadataMessage> variables;
  private final boolean isObject;
  private final List<Class<?>> sealedSubclasses;
  private final List<KotlinConstructor> constructors;
  private final List<KotlinMember> properties;

  /**
   * Reads the attributes {@code d1} and {@code d2} of a class's {@code @Metadata}.
   *
   * @throws RuntimeException if they are damaged
   */
  public KotlinClass(Class<?> type, String[] data, String[] strings) {
    MetadataMessage message = MetadataMessage.ofClass(type, data, strings);
    this.type = type;
    this.variables = message.messages(TYPE_PARAMETER);
    this.isObject = OBJECT_KINDS.contains((message.number(FLAGS, 0) >> 6) & 7);
    this.sealedSubclasses = message.classes(SEALED_SUBCLASS);
    this.constructors =
        message.messages(CONSTRUCTOR).stream().flatMap(each -> constructor(each).stream()).toList();
    this.properties = message.messages(PROPERTY).stream().map(this::property).toList();
  }

  public Class<?> type() {
    return type;
  }

  public boolean isObject() {
    return isObject;
  }

  /** The one instance of an {@code object}. That of a companion is kept by the class around it. */
  public Object instance() throws ReflectiveOperationException {
    Field holder;
    try {
      holder = type.getDeclaredField("INSTANCE");
    } catch (NoSuchFieldException e) {
      holder = requireNonNull(type.getEnclosingClass()).getDeclaredField(type.getSimpleName());
    }
    holder.trySetAccessible();
    return holder.get(null);
  }

  /** The JVM knows of these only in classes that were compiled for Java 17 or later. */
  public List<Class<?>> sealedSubclasses() {
    return sealedSubclasses;
  }

  public List<KotlinConstructor> constructors() {
    return constructors;
  }

  /** The properties that the class itself declares. */
  public List<KotlinMember> properties() {
    return properties;
  }

  /** There is none if the JVM's takes more than was written, as that of an inner class does. */
  private Optional<KotlinConstructor> constructor(MetadataMessage constructor) {
    List<MetadataMessage> written = constructor.messages(PARAMETER);
    // Where a parameter is of a value class, the annotations go to a twin that also takes a marker.
    Executable annotated =
        constructor.message(JVM_SIGNATURE).flatMap(named -> find(type, named)).orElse(null);
    if (annotated == null) {
      return Optional.empty();
    }
    List<Class<?>> types =
        Stream.of(annotated.getParameterTypes()).filter(each -> !isMarker(each)).toList();
    Optional<? extends Executable> plain =
        annotated instanceof Method ? Optional.of(annotated) : taking(types);
    if (types.size() != written.size() || plain.isEmpty()) {
      return Optional.empty();
    }
    List<KotlinType> declared =
        written.stream().map(parameter -> KotlinType.in(parameter, TYPE, variables)).toList();
    Constructor<?> withDefaults = withDefaults(types, declared).orElse(null);
    Annotation[][] annotations = annotated.getParameterAnnotations();
    List<KotlinMember> parameters = new ArrayList<>();
    for (MetadataMessage parameter : written) {
      parameters.add(
          new KotlinMember(
              parameter.name(NAME),
              declared.get(parameters.size()),
              withDefaults != null && parameter.flag(FLAGS, DECLARES_DEFAULT),
              List.of(annotations[parameters.size()]),
              null,
              null));
    }
    return Optional.of(
        new KotlinConstructor(
            plain.get(), !constructor.flag(FLAGS, IS_SECONDARY), parameters, withDefaults));
  }

  private static boolean isMarker(Class<?> parameter) {
    return parameter.getName().equals(MARKER);
  }

  private Optional<Constructor<?>> taking(List<Class<?>> types) {
    return Stream.of(type.getDeclaredConstructors())
        .filter(candidate -> List.of(candidate.getParameterTypes()).equals(types))
        .findFirst();
  }

  /** It may take a value class itself where the plain one takes the value inside. */
  private Optional<Constructor<?>> withDefaults(List<Class<?>> types, List<KotlinType> declared) {
    int count = types.size();
    int marker = count + (count + Integer.SIZE - 1) / Integer.SIZE;
    for (Constructor<?> candidate : type.getDeclaredConstructors()) {
      Class<?>[] taken = candidate.getParameterTypes();
      if (taken.length == marker + 1
          && isMarker(taken[marker])
          && IntStream.range(count, marker).allMatch(i -> taken[i] == int.class)
          && IntStream.range(0, count)
              .allMatch(
                  i -> taken[i] == types.get(i) || taken[i] == declared.get(i).valueClass())) {
        candidate.trySetAccessible();
        return Optional.of(candidate);
      }
    }
    return Optional.empty();
  }

  private KotlinMember property(MetadataMessage property) {
    Method setter = accessor(property, SETTER, type).orElse(null);
    Stream<Annotation> own =
        Stream.concat(Stream.of(type), defaultImplementations())
            .flatMap(holder -> accessor(property, ANNOTATION_HOLDER, holder).stream())
            .flatMap(holder -> Stream.of(holder.getAnnotations()));
    Stream<Annotation> onSetter =
        Stream.ofNullable(setter)
            .flatMap(method -> Stream.of(method.getParameterAnnotations()))
            .flatMap(Stream::of);
    return new KotlinMember(
        property.name(NAME),
        KotlinType.in(property, TYPE, variables),
        !property.flag(PROPERTY_FLAGS, IS_LATEINIT),
        Stream.concat(own, onSetter).distinct().toList(),
        accessor(property, GETTER, type).orElse(null),
        setter);
  }

  /** An interface may keep the annotations of its properties in this nested class. */
  private Stream<Class<?>> defaultImplementations() {
    return type.isInterface()
        ? Stream.of(type.getDeclaredClasses())
            .filter(nested -> nested.getSimpleName().equals("DefaultImpls"))
        : Stream.empty();
  }

  private static Optional<Method> accessor(MetadataMessage property, int field, Class<?> owner) {
    return property
        .message(JVM_SIGNATURE)
        .flatMap(signatures -> signatures.message(field))
        .flatMap(signature -> find(owner, signature))
        .map(Method.class::cast);
  }

  private static Optional<Executable> find(Class<?> owner, MetadataMessage signature) {
    String name = signature.name(METHOD_NAME); // Kotlin 1 leaves out that of a constructor
    String wanted = (name.isEmpty() ? "<init>" : name) + signature.name(DESCRIPTOR);
    return Stream.<Executable>concat(
            Stream.of(owner.getDeclaredConstructors()), Stream.of(owner.getDeclaredMethods()))
        .filter(candidate -> signatureOf(candidate).equals(wanted))
        .findFirst();
  }

  private static String signatureOf(Executable code) {
    Class<?> returned = code instanceof Method method ? method.getReturnType() : void.class;
    return (code instanceof Method ? code.getName() : "<init>")
        + MethodType.methodType(returned, code.getParameterTypes()).toMethodDescriptorString();
  }
}
