package dev.assay.internal.storage;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.util.Base64;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A JSON object from a file, whose accessors fail with its place and what is wrong there.
 *
 * @param place such as {@code rows.jsonl, line 3}
 */
public record Stored(JsonNode json, String place) {
  /** The start of a document that {@link #requireFormat} accepts. */
  public static ObjectNode header(String format, int version) {
    return Json.object().put("format", format).put("formatVersion", version);
  }

  public static Stored parse(String text, String place) throws IOException {
    try (JsonParser parser = JsonInput.open(new StringReader(text))) {
      JsonNode json = JsonInput.take(parser);
      JsonInput.requireEnd(parser);
      return of(json, place);
    } catch (JsonProcessingException e) {
      throw JsonInput.notJson(text.contains("\n") ? JsonInput.lineOf(place, e) : place, e);
    }
  }

  static Stored of(JsonNode json, String place) throws IOException {
    if (!json.isObject()) {
      throw new IOException(
          place
              + ": expected a JSON object, got "
              + (json.isMissingNode() ? "nothing" : Json.describe(json)));
    }
    return new Stored(json, place);
  }

  /** Checks that this is a document of that format, in a version that can be read. */
  public Stored requireFormat(String format, int newest) throws IOException {
    if (!format.equals(json.path("format").textValue())) {
      throw error("\"format\" is not " + Json.quote(format) + ", so this is another kind of file");
    }
    long version = count("formatVersion");
    if (version > newest) {
      throw error(
          "format version "
              + version
              + " is newer than "
              + newest
              + ", the last that this Assay reads; upgrade Assay");
    }
    return this;
  }

  public boolean has(String key) {
    return json.hasNonNull(key);
  }

  public String text(String key) throws IOException {
    return get(key, JsonNode::isTextual, "a string").textValue();
  }

  public Optional<String> optionalText(String key) throws IOException {
    return has(key) ? Optional.of(text(key)) : Optional.empty();
  }

  public byte[] bytes(String key) throws IOException {
    try {
      return Base64.getDecoder().decode(text(key));
    } catch (IllegalArgumentException e) {
      throw error(Json.quote(key) + " must be Base64");
    }
  }

  public boolean flag(String key) throws IOException {
    return get(key, JsonNode::isBoolean, "true or false").booleanValue();
  }

  public long count(String key) throws IOException {
    Predicate<JsonNode> isCount =
        value -> value.isIntegralNumber() && value.canConvertToLong() && value.longValue() >= 0;
    return get(key, isCount, "a whole number from 0 up").longValue();
  }

  public int smallCount(String key) throws IOException {
    return get(key, value -> value.isInt() && value.intValue() >= 0, "a whole number from 0 up")
        .intValue();
  }

  public double share(String key) throws IOException {
    Predicate<JsonNode> isShare =
        value -> value.isNumber() && value.doubleValue() >= 0 && value.doubleValue() <= 1;
    return get(key, isShare, "a number from 0 to 1").doubleValue();
  }

  /** Money is kept as a string, which no tool on the way rounds. */
  public BigDecimal amount(String key) throws IOException {
    Predicate<JsonNode> isAmount =
        value -> value.isTextual() && value.textValue().matches("\\d+(\\.\\d+)?");
    return new BigDecimal(get(key, isAmount, "an amount such as \"0.25\"").textValue());
  }

  public Optional<BigDecimal> optionalAmount(String key) throws IOException {
    return has(key) ? Optional.of(amount(key)) : Optional.empty();
  }

  public Map<String, String> textsByKey(String key) throws IOException {
    Stored object = object(key);
    Map<String, String> texts = new LinkedHashMap<>();
    for (Map.Entry<String, JsonNode> entry : object.json.properties()) {
      texts.put(entry.getKey(), object.text(entry.getKey()));
    }
    return texts;
  }

  /** Any value, null included, that is there. */
  public JsonNode value(String key) throws IOException {
    return get(key, value -> true, "a value");
  }

  public <E extends Enum<E>> E constant(String key, Class<E> type) throws IOException {
    return constantNamed(text(key), type);
  }

  public <E extends Enum<E>> E constantNamed(String name, Class<E> type) throws IOException {
    return EnumSet.allOf(type).stream()
        .filter(constant -> constant.name().equals(name))
        .findFirst()
        .orElseThrow(() -> error(Json.quote(name) + " is not one of " + EnumSet.allOf(type)));
  }

  public Stored object(String key) throws IOException {
    return new Stored(get(key, JsonNode::isObject, "an object"), place + ", " + key);
  }

  public List<Stored> objects(String key) throws IOException {
    JsonNode array = array(key, JsonNode::isObject, "objects");
    return IntStream.range(0, array.size())
        .mapToObj(i -> new Stored(array.get(i), place + ", " + key + "[" + i + "]"))
        .toList();
  }

  public List<String> texts(String key) throws IOException {
    return Json.elements(array(key, JsonNode::isTextual, "strings")).map(JsonNode::asText).toList();
  }

  private JsonNode array(String key, Predicate<JsonNode> element, String what) throws IOException {
    return get(
        key,
        value -> value.isArray() && Json.elements(value).allMatch(element),
        "a list of " + what);
  }

  /** The value under a key, which must be there and be what {@code wanted} says in words. */
  public JsonNode get(String key, Predicate<JsonNode> test, String wanted) throws IOException {
    JsonNode value = json.get(key);
    if (value == null) {
      throw error(Json.quote(key) + " is missing");
    }
    if (!test.test(value)) {
      throw error(Json.quote(key) + " must be " + wanted + ", got " + Json.describe(value));
    }
    return value;
  }

  public IOException error(String cause) {
    return new IOException(place + ": " + cause);
  }
}
