package dev.assay.internal.chatmodel;

import static java.util.stream.Collectors.joining;

import dev.assay.internal.support.json.Fingerprint;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.time.temporal.TemporalAmount;
import java.util.Collection;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A digest of a chat model's options that is the same in every JVM, for the keys of a reply store.
 * Their own {@code toString} and {@code hashCode} leave options out, or hold addresses in memory.
 */
public final class OptionsFingerprint {
  /** Fields that say how a model is reached or watched. A new key must not empty the store. */
  private static final Pattern IRRELEVANT =
      Pattern.compile(
          "(?i).*(apikey|credentials?|secret|password|headers|headerssupplier|timeout|retries|proxy"
              + "|url|client|service|listeners|logger|logrequests|logresponses|hashcode|delegate)"
              + "|log|validated|toolcallbacks|toolcontext");

  private static final int DEEPEST = 12;

  /** Each object is described once, which also ends the walk where objects refer to each other. */
  private final IdentityHashMap<Object, String> described = new IdentityHashMap<>();

  private OptionsFingerprint() {}

  public static String of(Object options) {
    return Fingerprint.of(new OptionsFingerprint().describe(options, 0));
  }

  /** Whether the two hold the same in every field that both have. */
  public static boolean agree(Object one, Object other) {
    Map<String, String> theirs = byField(other);
    return byField(one).entrySet().stream()
        .allMatch(own -> theirs.getOrDefault(own.getKey(), own.getValue()).equals(own.getValue()));
  }

  private static Map<String, String> byField(Object owner) {
    Map<String, String> fields = new HashMap<>();
    for (Field field : Reflective.fields(owner)) {
      fields.put(field.getName(), new OptionsFingerprint().describe(field, owner, 0));
    }
    return fields;
  }

  private String describe(@Nullable Object value, int depth) {
    if (value == null || depth > DEEPEST || value.getClass().isHidden()) {
      return "";
    }
    if (isPlain(value)) {
      return value.toString().length() + ":" + value;
    }
    if (value instanceof Optional<?> optional) {
      return describe(optional.orElse(null), depth);
    }
    if (value.getClass().isArray()) {
      return listed(
          IntStream.range(0, Array.getLength(value))
              .mapToObj(index -> describe(Array.get(value, index), depth + 1)));
    }
    if (value instanceof Map<?, ?> map) {
      return listed(
          map.entrySet().stream()
              .map(entry -> entry.getKey() + "=" + describe(entry.getValue(), depth + 1))
              .sorted());
    }
    if (value instanceof Collection<?> elements) {
      Stream<String> each = elements.stream().map(element -> describe(element, depth + 1));
      return listed(value instanceof Set ? each.sorted() : each);
    }
    if (!isJdks(value) && described.putIfAbsent(value, "") == null) {
      Stream<String> fields = Reflective.fields(value).stream().map(f -> describe(f, value, depth));
      described.put(
          value, Fingerprint.of(value.getClass().getSimpleName() + listed(fields.sorted())));
    }
    return described.getOrDefault(value, "");
  }

  /** Whether its text says all about it, as that of a number, a URI or a locale does. */
  private static boolean isPlain(Object value) {
    return value instanceof Enum
        || value instanceof CharSequence
        || value instanceof Number
        || value instanceof TemporalAmount
        || value instanceof Locale
        || value instanceof Class
        || (value instanceof Comparable && isJdks(value));
  }

  private static boolean isJdks(Object value) {
    return value.getClass().getName().startsWith("java.");
  }

  /** An option that is not set is left out, so that a library's new options change nothing. */
  private String describe(Field field, Object owner, int depth) {
    if (IRRELEVANT.matcher(field.getName()).matches()) {
      return "";
    }
    String value = describe(Reflective.valueOf(field, owner), depth + 1);
    return value.isEmpty() ? "" : field.getName() + "=" + value;
  }

  private static String listed(Stream<String> parts) {
    String all = parts.filter(part -> !part.isEmpty()).collect(joining(","));
    return all.isEmpty() ? "" : "[" + all + "]";
  }
}
