package dev.assay.internal.support.json;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * Small helpers over Jackson's tree model. No user class passes through here, so none is pinned.
 */
public final class Json {
  private static final int LONGEST_QUOTE = 80;

  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private static final Comparator<JsonNode> NUMBERS_BY_VALUE =
      (a, b) ->
          a.isNumber() && b.isNumber()
              ? a.decimalValue().compareTo(b.decimalValue())
              : a.equals(b) ? 0 : 1;

  private Json() {}

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static ArrayNode array() {
    return JsonNodeFactory.instance.arrayNode();
  }

  /** Reads a document that is not a model's answer; for those, see {@link StrictParser}. */
  public static JsonNode read(String json) throws JsonProcessingException {
    return MAPPER.readTree(json);
  }

  public static ObjectReader reader() {
    return MAPPER.reader();
  }

  public static ObjectWriter writer() {
    return MAPPER.writer();
  }

  /** Converts plain maps, lists, strings, numbers and booleans. */
  public static JsonNode tree(@Nullable Object plain) {
    return plain == null ? NullNode.instance : MAPPER.valueToTree(plain);
  }

  public static byte[] bytes(JsonNode json) throws IOException {
    return MAPPER.writeValueAsBytes(json);
  }

  /** Equality in which {@code 2} and {@code 2.0} are the same number. */
  public static boolean same(JsonNode a, JsonNode b) {
    return a.equals(NUMBERS_BY_VALUE, b);
  }

  /** Whether a value is null or absent. */
  public static boolean isNothing(JsonNode json) {
    return json.isNull() || json.isMissingNode();
  }

  /** Whether this is a number with no fraction, however it is written. */
  public static boolean isWhole(JsonNode json) {
    return json.isIntegralNumber()
        || (json.isNumber() && json.decimalValue().stripTrailingZeros().scale() <= 0);
  }

  /** A number in its one plainest node, so that equal numbers are equal nodes. */
  public static JsonNode number(BigDecimal number) {
    BigDecimal stripped = number.stripTrailingZeros();
    if (stripped.scale() > 0) {
      return DecimalNode.valueOf(stripped);
    }
    BigInteger whole = stripped.toBigInteger();
    if (whole.bitLength() < Integer.SIZE) {
      return IntNode.valueOf(whole.intValue());
    }
    return whole.bitLength() < Long.SIZE
        ? LongNode.valueOf(whole.longValue())
        : BigIntegerNode.valueOf(whole);
  }

  /** The elements of an array or the values of an object; nothing for any other node. */
  public static Stream<JsonNode> elements(JsonNode json) {
    return StreamSupport.stream(json.spliterator(), false);
  }

  /** A JSON string literal, so that the text cannot break the line that it is put in. */
  public static String quote(String text) {
    return TextNode.valueOf(text).toString();
  }

  /** Names a value briefly, for the "got …" of a message. */
  public static String describe(JsonNode json) {
    if (json.isContainerNode()) {
      return json.isArray() ? "an array" : "an object";
    }
    return json.isTextual()
        ? "the string " + quote(shorten(json.textValue(), LONGEST_QUOTE))
        : shorten(json.asText(), LONGEST_QUOTE);
  }

  /** Cuts text to at most {@code length} code points and an ellipsis. */
  public static String shorten(String text, int length) {
    return text.codePointCount(0, text.length()) <= length
        ? text
        : text.substring(0, text.offsetByCodePoints(0, length)) + "…";
  }
}
