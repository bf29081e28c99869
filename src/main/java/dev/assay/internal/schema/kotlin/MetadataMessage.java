package dev.assay.internal.schema.kotlin;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One protocol buffer message of a class's metadata, whose fields are asked for by number. */
final class MetadataMessage {
  private static final int VARINT = 0;
  private static final int FIXED_64 = 1;
  private static final int DELIMITED = 2;
  private static final int FIXED_32 = 5;

  private final Map<Integer, List<Integer>> numbers = new HashMap<>();
  private final Map<Integer, List<ByteBuffer>> chunks = new HashMap<>();
  private final String[] strings;
  private final Class<?> owner;

  private MetadataMessage(ByteBuffer bytes, String[] strings, Class<?> owner) {
    this.strings = strings;
    this.owner = owner;
    while (bytes.hasRemaining()) {
      int tag = varint(bytes);
      switch (tag & 7) {
        case VARINT -> add(numbers, tag >>> 3, varint(bytes));
        case DELIMITED -> add(chunks, tag >>> 3, take(bytes, varint(bytes)));
        case FIXED_64 -> take(bytes, Long.BYTES);
        case FIXED_32 -> take(bytes, Integer.BYTES);
        default -> throw new IllegalArgumentException("it has a field of an unknown form");
      }
    }
  }

  /**
   * The message that describes a class.
   *
   * @param data a zero, and then one byte to a character
   * @param strings the names, which messages give by their position
   */
  static MetadataMessage ofClass(Class<?> owner, String[] data, String[] strings) {
    ByteBuffer bytes = ByteBuffer.wrap(String.join("", data).getBytes(ISO_8859_1));
    require(bytes.hasRemaining() && bytes.get() == 0, "it is empty, or in an unknown encoding");
    // First comes how to spell the names of Kotlin's built-in types, which are not needed.
    take(bytes, varint(bytes));
    return new MetadataMessage(bytes, strings, owner);
  }

  static void require(boolean condition, String fault) {
    if (!condition) {
      throw new IllegalArgumentException(fault);
    }
  }

  private static <V> void add(Map<Integer, List<V>> fields, int field, V value) {
    fields.computeIfAbsent(field, unused -> new ArrayList<>()).add(value);
  }

  private static int varint(ByteBuffer bytes) {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      require(bytes.hasRemaining(), "it is cut short");
      byte next = bytes.get();
      value |= (next & 0x7FL) << shift;
      if (next >= 0) {
        return (int) value;
      }
    }
  }

  private static ByteBuffer take(ByteBuffer bytes, int length) {
    require(length >= 0 && length <= bytes.remaining(), "it is cut short");
    ByteBuffer chunk = bytes.slice(bytes.position(), length);
    bytes.position(bytes.position() + length);
    return chunk;
  }

  int number(int field, int ifAbsent) {
    return numbers.getOrDefault(field, List.of(ifAbsent)).get(0);
  }

  /** Whether a bit of a field is set. No flag that is asked for is set by default. */
  boolean flag(int field, int bit) {
    return (number(field, 0) & (1 << bit)) != 0;
  }

  /** The name that a field gives, or an empty one. */
  String name(int field) {
    return numbers.containsKey(field) ? string(number(field, 0)) : "";
  }

  private String string(int position) {
    require(position >= 0 && position < strings.length, "it lacks one of its names");
    return strings[position];
  }

  List<MetadataMessage> messages(int field) {
    return chunks.getOrDefault(field, List.of()).stream()
        .map(chunk -> new MetadataMessage(chunk.duplicate(), strings, owner))
        .toList();
  }

  Optional<MetadataMessage> message(int field) {
    return messages(field).stream().findFirst();
  }

  /** The classes that a field names, but for Kotlin's built-in ones and any that are missing. */
  List<Class<?>> classes(int field) {
    List<Integer> positions = new ArrayList<>(numbers.getOrDefault(field, List.of()));
    for (ByteBuffer chunk : chunks.getOrDefault(field, List.of())) {
      for (ByteBuffer packed = chunk.duplicate(); packed.hasRemaining(); ) {
        positions.add(varint(packed));
      }
    }
    return positions.stream().flatMap(position -> load(string(position)).stream()).toList();
  }

  /**
   * A name is a descriptor, or else has slashes between packages and dots before nested classes.
   */
  private Optional<Class<?>> load(String name) {
    String internal = name.endsWith(";") ? name.substring(1, name.length() - 1) : name;
    try {
      return Optional.of(
          Class.forName(
              internal.replace('.', '$').replace('/', '.'), false, owner.getClassLoader()));
    } catch (ClassNotFoundException | LinkageError e) {
      return Optional.empty();
    }
  }
}
