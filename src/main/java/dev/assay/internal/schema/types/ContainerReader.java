package dev.assay.internal.schema.types;

import com.fasterxml.jackson.databind.JavaType;
import dev.assay.internal.schema.shape.Dictionary;
import dev.assay.internal.schema.shape.Maybe;
import dev.assay.internal.schema.shape.Sequence;
import dev.assay.internal.schema.shape.Shape;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads arrays, collections and maps. Each is built as the declared class, in the reply's order.
 */
final class ContainerReader {
  @SuppressWarnings("JdkObsolete") // LinkedList is for users who declare one, or a Deque.
  private static final List<Supplier<?>> IMPLEMENTATIONS =
      List.of(
          ArrayList::new,
          LinkedHashSet::new,
          TreeSet::new,
          LinkedList::new,
          LinkedHashMap::new,
          TreeMap::new);

  private final TypeReader reader;
  private final Site site;

  ContainerReader(TypeReader reader, Site site) {
    this.reader = reader;
    this.site = site;
  }

  Shape read() {
    JavaType type = site.type();
    if (type.isMapLikeType()) {
      return dictionary(
          site.argument(0, type.getKeyType(), "{key}"),
          site.argument(1, type.getContentType(), "{}"));
    }
    Site element =
        site.argument(
            0,
            type.isContainerType() ? type.getContentType() : type.containedTypeOrUnknown(0),
            "[]");
    Shape shape = reader.read(element);
    if (type.isArrayType()) {
      if (element.raw().isPrimitive() && shape.isOptional()) {
        throw element.refuse(
            "is a primitive, which cannot be null",
            "to make the array optional, write " + element.raw() + " @Nullable []");
      }
      Class<?> component = element.raw();
      return new Sequence(shape, false, ArrayList::new, elements -> toArray(elements, component));
    }
    return new Sequence(
        shape, type.isTypeOrSubTypeOf(Set.class), factory(element, shape), elements -> elements);
  }

  private Shape dictionary(Site key, Site value) {
    Shape keyShape = reader.read(key);
    if (!keyShape.jsonType().equals("string") || keyShape instanceof Maybe) {
      throw key.refuse(
          "is " + Site.nameOf(key.type()) + ", but the keys of a JSON object are strings",
          "use String or enum keys, or a list of records");
    }
    return new Dictionary(keyShape, reader.read(value), factory(key, keyShape));
  }

  @SuppressWarnings({"unchecked", "rawtypes"}) // Only values of the element's shape are put in.
  private <C> Supplier<C> factory(Site element, Shape shape) {
    Class<?> declared = site.raw();
    Class enumType = element.raw();
    boolean ordered =
        SortedSet.class.isAssignableFrom(declared)
            || SortedMap.class.isAssignableFrom(declared)
            || declared == EnumSet.class;
    if (ordered && (shape.isOptional() || !Comparable.class.isAssignableFrom(element.raw()))) {
      throw site.refuse("is sorted, but its elements have no natural order", "use a Set or a Map");
    }
    if (declared == EnumSet.class) {
      return () -> (C) EnumSet.noneOf(enumType);
    }
    if (declared == EnumMap.class) {
      return () -> (C) new EnumMap(enumType);
    }
    return (Supplier<C>)
        IMPLEMENTATIONS.stream()
            .filter(implementation -> declared.isInstance(implementation.get()))
            .findFirst()
            .orElseThrow(
                () ->
                    site.refuse(
                        "is a " + declared.getSimpleName() + ", which Assay cannot build",
                        "declare it as a List, a Set or a Map"));
  }

  private static Object toArray(Collection<@Nullable Object> elements, Class<?> component) {
    Object array = Array.newInstance(component, elements.size());
    int index = 0;
    for (Object element : elements) {
      Array.set(array, index++, element);
    }
    return array;
  }
}
