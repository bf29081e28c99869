package dev.assay.internal.schema.kotlin;

import static dev.assay.internal.schema.kotlin.MetadataMessage.require;
import static java.util.Objects.requireNonNull;

import java.lang.annotation.Annotation;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A class as the Kotlin compiler describes it. */
public final class KotlinClass {
  private static final String MARKER = "kotlin.jvm.internal.DefaultConstructorMarker";

  // The fields of a class, and the kinds of class.
  private static final int FLAGS = 1;
  private static final int COMPANION_NAME = 4;
  private static final int TYPE_PARAMETER = 5;
  private static final int CONSTRUCTOR = 8;
  private static final int FUNCTION = 9;
  private static final int PROPERTY = 10;
  private static final int SEALED_SUBCLASS = 16;
  private static final int PLAIN_KIND = 0;
  private static final List<Integer> OBJECT_KINDS = List.of(5, 6);

  // The fields of a constructor, a function, a parameter and a property, and the bits of flags.
  private static final int PARAMETER = 2;
  private static final int FUNCTION_PARAMETER = 6;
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
  private final MetadataMessage message;
  private final List<MetadataMessage> variables;
  private final boolean isObject;
  private final List<Class<?>> sealedSubclasses;
  private final List<KotlinConstructor> constructors;
  private final List<KotlinMember> properties;

  /**
   * Reads the attributes {@code d1} and {@code d2} of a class's {@code @Metadata}.
   *
   * @throws IllegalArgumentException if they are damaged, or describe some other class
   */
  public KotlinClass(Class<?> type, String[] data, String[] strings) {
    this.type = type;
    this.message = MetadataMessage.ofClass(type, data, strings);
    this.variables = message.messages(TYPE_PARAMETER);
    int kind = (message.number(FLAGS, 0) >> 6) & 7;
    this.isObject = OBJECT_KINDS.contains(kind);
    this.sealedSubclasses = message.classes(SEALED_SUBCLASS);
    List<MetadataMessage> written = kind == PLAIN_KIND ? message.messages(CONSTRUCTOR) : List.of();
    require(kind != PLAIN_KIND || !written.isEmpty(), "it lists no constructor");
    this.constructors = written.stream().flatMap(each -> constructor(each).stream()).toList();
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

  public Optional<Class<?>> companion() {
    return nested(message.name(COMPANION_NAME));
  }

  /**
   * The function of this companion object that a {@code @JvmStatic} method of the class around it
   * stands for. There is none if overloads leave that in doubt.
   */
  public Optional<KotlinConstructor> factory(Method bridge) {
    List<MetadataMessage> functions =
        message.messages(FUNCTION).stream().filter(each -> describes(each, bridge)).toList();
    if (functions.size() != 1) {
      return Optional.empty();
    }
    List<Class<?>> taken = new ArrayList<>(List.of(type));
    taken.addAll(List.of(bridge.getParameterTypes()));
    taken.addAll(Collections.nCopies(masksFor(bridge.getParameterCount()), int.class));
    taken.add(Object.class);
    Method withDefaults =
        Stream.of(type.getDeclaredMethods())
            .filter(method -> method.getName().equals(bridge.getName() + "$default"))
            .filter(method -> List.of(method.getParameterTypes()).equals(taken))
            .filter(Method::trySetAccessible)
            .findFirst()
            .orElse(null);
    List<MetadataMessage> written = functions.get(0).messages(FUNCTION_PARAMETER);
    return Optional.of(
        new KotlinConstructor(
            bridge, false, parameters(written, bridge, withDefaults != null), withDefaults, this));
  }

  /** A function's signature on the JVM is given only as far as it does not follow from the rest. */
  private static boolean describes(MetadataMessage function, Method method) {
    Optional<MetadataMessage> signature = function.message(JVM_SIGNATURE);
    String name = signature.map(given -> given.name(METHOD_NAME)).orElse("");
    String descriptor = signature.map(given -> given.name(DESCRIPTOR)).orElse("");
    return method.getName().equals(name.isEmpty() ? function.name(NAME) : name)
        && signatureOf(method).endsWith(descriptor)
        && function.messages(FUNCTION_PARAMETER).size() == method.getParameterCount();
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
    boolean isPrimary = !constructor.flag(FLAGS, IS_SECONDARY);
    if (annotated == null) {
      require(!isPrimary, "its primary constructor is not in the class");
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
    return Optional.of(
        new KotlinConstructor(
            plain.get(),
            isPrimary,
            parameters(written, annotated, withDefaults != null),
            withDefaults,
            null));
  }

  private List<KotlinMember> parameters(
      List<MetadataMessage> written, Executable annotated, boolean takesDefaults) {
    Annotation[][] annotations = annotated.getParameterAnnotations();
    List<KotlinMember> parameters = new ArrayList<>();
    for (MetadataMessage parameter : written) {
      parameters.add(
          new KotlinMember(
              nameOf(parameter),
              KotlinType.in(parameter, TYPE, variables),
              takesDefaults && parameter.flag(FLAGS, DECLARES_DEFAULT),
              List.of(annotations[parameters.size()]),
              null,
              null));
    }
    return parameters;
  }

  private static String nameOf(MetadataMessage member) {
    String name = member.name(NAME);
    require(!name.isEmpty(), "it lacks one of its names");
    return name;
  }

  /** Each parameter has a bit in an {@code int}, which says whether it is left out. */
  private static int masksFor(int parameters) {
    return (parameters + Integer.SIZE - 1) / Integer.SIZE;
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
    int marker = count + masksFor(count);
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
        nameOf(property),
        KotlinType.in(property, TYPE, variables),
        !property.flag(PROPERTY_FLAGS, IS_LATEINIT),
        Stream.concat(own, onSetter).distinct().toList(),
        accessor(property, GETTER, type).orElse(null),
        setter);
  }

  /** An interface may keep the annotations of its properties in this nested class. */
  private Stream<Class<?>> defaultImplementations() {
    return type.isInterface() ? nested("DefaultImpls").stream() : Stream.empty();
  }

  private Optional<Class<?>> nested(String name) {
    return Stream.of(type.getDeclaredClasses())
        .filter(nested -> nested.getSimpleName().equals(name))
        .findFirst();
  }

  private static Optional<Method> accessor(MetadataMessage property, int field, Class<?> owner) {
    return property
        .message(JVM_SIGNATURE)
        .flatMap(signatures -> signatures.message(field))
        .flatMap(signature -> find(owner, signature))
        .filter(Method.class::isInstance)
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
