package dev.assay.internal.wire;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.util.HexFormat;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads the JSON that a server puts around a model's answer. Tool arguments that come as an object
 * stay as the model wrote them, because a tree would hide a repeated key and could round a number.
 */
public final class WireJson {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
  private static final Set<String> ARGUMENT_KEYS = Set.of("arguments", "args", "input");

  /** Nothing that Assay reads lies deeper, so the rest stays text and cannot exhaust the stack. */
  private static final int DEEPEST = 16;

  private static final int LONGEST_COUNT = 12;

  private static final byte[] REPLACEMENT = "\\uFFFD".getBytes(US_ASCII);
  private static final int ESCAPE_LENGTH = REPLACEMENT.length;

  private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

  /** The transport limits the whole body; what an answer may hold is for its own check to say. */
  private static final JsonFactory FACTORY =
      new JsonFactoryBuilder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(100_000)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private WireJson() {}

  /** The tree of a body, or the missing node if it is not one JSON value. */
  public static JsonNode read(String body) {
    try (JsonParser parser = FACTORY.createParser(body.toCharArray())) {
      JsonNode root = parser.nextToken() == null ? NODES.missingNode() : value(parser, body, 0);
      return parser.nextToken() == null ? root : NODES.missingNode();
    } catch (IOException notJson) {
      return NODES.missingNode();
    }
  }

  private static JsonNode value(JsonParser parser, String body, int depth) throws IOException {
    if (parser.currentToken().isStructStart() && depth == DEEPEST) {
      return verbatim(parser, body);
    }
    return switch (parser.currentToken()) {
      case START_OBJECT -> object(parser, body, depth + 1);
      case START_ARRAY -> {
        ArrayNode array = Json.array();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
          array.add(value(parser, body, depth + 1));
        }
        yield array;
      }
      case VALUE_STRING -> NODES.textNode(parser.getText());
      case VALUE_NULL -> NODES.nullNode();
      case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
      default ->
          parser.hasToken(JsonToken.VALUE_NUMBER_INT) && parser.getTextLength() <= LONGEST_COUNT
              ? NODES.numberNode(parser.getLongValue())
              : verbatim(parser.getText());
    };
  }

  private static JsonNode object(JsonParser parser, String body, int depth) throws IOException {
    ObjectNode object = Json.object();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      boolean arguments = parser.nextToken().isStructStart() && ARGUMENT_KEYS.contains(key);
      object.set(key, arguments ? verbatim(parser, body) : value(parser, body, depth));
    }
    return object;
  }

  private static JsonNode verbatim(JsonParser parser, String body) throws IOException {
    int start = (int) parser.currentTokenLocation().getCharOffset();
    int last = (int) parser.skipChildren().currentTokenLocation().getCharOffset();
    return verbatim(body.substring(start, last + 1));
  }

  /** A node that is written as exactly this JSON, but for escaping what UTF-8 cannot hold. */
  public static JsonNode verbatim(String json) {
    String safe =
        json.chars().anyMatch(c -> Character.isSurrogate((char) c))
            ? LONE_SURROGATE
                .matcher(json)
                .replaceAll(half -> "\\\\u" + Integer.toHexString(half.group().charAt(0)))
            : json;
    return NODES.rawValueNode(new RawValue(safe));
  }

  /** A request's bytes, with U+FFFD for each half of a surrogate pair, which servers refuse. */
  public static byte[] write(JsonNode body) throws IOException {
    // A lone half is always escaped, since UTF-8 cannot hold it.
    byte[] json = Json.bytes(body);
    int at = 0;
    while (at < json.length) {
      if (json[at] != '\\') {
        at++;
      } else if (Character.isSurrogatePair(escaped(json, at), escaped(json, at + ESCAPE_LENGTH))) {
        at += 2 * ESCAPE_LENGTH;
      } else {
        if (Character.isSurrogate(escaped(json, at))) {
          System.arraycopy(REPLACEMENT, 0, json, at, ESCAPE_LENGTH);
        }
        at += 2;
      }
    }
    return json;
  }

  /** The character that a numeric escape at this place stands for, or NUL if there is none. */
  private static char escaped(byte[] json, int at) {
    return at + ESCAPE_LENGTH <= json.length && json[at] == '\\' && json[at + 1] == 'u'
        ? (char) HexFormat.fromHexDigits(new String(json, at + 2, 4, US_ASCII))
        : 0;
  }

  /** A string's value, or an empty string for any other node. */
  public static String text(JsonNode node) {
    return node.isTextual() ? node.textValue() : "";
  }

  /** A tool call's arguments, whether they came as a string or as JSON. */
  public static String arguments(JsonNode node) {
    return node.isTextual() || node.isNull() ? text(node) : node.toString();
  }

  /** A number's value, or NaN for any other node. */
  public static double decimal(JsonNode node) {
    try {
      return Double.parseDouble(
          node instanceof POJONode kept && kept.getPojo() instanceof RawValue raw
              ? raw.rawValue().toString()
              : node.asText());
    } catch (NumberFormatException noNumber) {
      return Double.NaN;
    }
  }

  /** A token count, or zero for anything that cannot be one. */
  public static long count(JsonNode node) {
    return Math.max(0, node.longValue());
  }

  /** The elements of an array whose {@code type} is this one. */
  public static Stream<JsonNode> ofType(String type, JsonNode array) {
    return Json.elements(array).filter(element -> text(element.path("type")).equals(type));
  }

  public static ObjectNode textPart(String type, String text) {
    return Json.object().put("type", type).put("text", text);
  }

  /** The text of the parts of this type, joined. */
  public static String joined(String type, String field, JsonNode parts) {
    return ofType(type, parts).map(part -> text(part.path(field))).collect(joining());
  }
}
