package dev.assay.provider;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads the JSON that a server puts around a model's answer. Tool arguments that come as an object
 * stay as the model wrote them, because a tree would hide a repeated key and could round a number.
 */
final class Envelope {
  private static final Set<String> ARGUMENT_KEYS = Set.of("arguments", "args", "input");

  /** Nothing that Assay reads lies deeper, so the rest stays text and cannot exhaust the stack. */
  private static final int DEEPEST = 16;

  private static final int LONGEST_COUNT = 12;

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

  private Envelope() {}

  /** The tree of a body, or the missing node if it is not one JSON value. */
  static JsonNode read(String body) {
    try (JsonParser parser = FACTORY.createParser(body.toCharArray())) {
      JsonNode root =
          parser.nextToken() == null ? MissingNode.getInstance() : value(parser, body, 0);
      return parser.nextToken() == null ? root : MissingNode.getInstance();
    } catch (IOException notJson) {
      return MissingNode.getInstance();
    }
  }

  private static JsonNode value(JsonParser parser, String body, int depth) throws IOException {
    if (parser.currentToken().isStructStart() && depth == DEEPEST) {
      return verbatim(parser, body);
    }
    return switch (parser.currentToken()) {
      case START_OBJECT -> object(parser, body, depth + 1);
      case START_ARRAY -> array(parser, body, depth + 1);
      case VALUE_STRING -> TextNode.valueOf(parser.getText());
      case VALUE_NULL -> NullNode.getInstance();
      case VALUE_TRUE, VALUE_FALSE -> BooleanNode.valueOf(parser.getBooleanValue());
      default ->
          parser.hasToken(JsonToken.VALUE_NUMBER_INT) && parser.getTextLength() <= LONGEST_COUNT
              ? LongNode.valueOf(parser.getLongValue())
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

  private static JsonNode array(JsonParser parser, String body, int depth) throws IOException {
    ArrayNode array = Json.array();
    while (parser.nextToken() != JsonToken.END_ARRAY) {
      array.add(value(parser, body, depth));
    }
    return array;
  }

  private static JsonNode verbatim(JsonParser parser, String body) throws IOException {
    int start = (int) parser.currentTokenLocation().getCharOffset();
    int last = (int) parser.skipChildren().currentTokenLocation().getCharOffset();
    return verbatim(body.substring(start, last + 1));
  }

  /** A node that is written as exactly this JSON, but for escaping what UTF-8 cannot hold. */
  static JsonNode verbatim(String json) {
    return new POJONode(new RawValue(hasSurrogate(json) ? escapeLoneSurrogates(json) : json));
  }

  private static boolean hasSurrogate(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isSurrogate(text.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  private static String escapeLoneSurrogates(String json) {
    return LONE_SURROGATE
        .matcher(json)
        .replaceAll(half -> "\\\\u" + Integer.toHexString(half.group().charAt(0)));
  }

  /** A string's value, or an empty string for any other node. */
  static String text(JsonNode node) {
    return node.isTextual() ? node.textValue() : "";
  }

  /** A tool call's arguments, whether they came as a string or as JSON. */
  static String arguments(JsonNode node) {
    return node.isTextual() || node.isNull() ? text(node) : node.toString();
  }

  /** A token count, or zero for anything that cannot be one. */
  static long count(JsonNode node) {
    return Math.max(0, node.longValue());
  }

  /** The elements of an array whose {@code type} is this one. */
  static Stream<JsonNode> ofType(String type, JsonNode array) {
    return Json.elements(array).filter(element -> text(element.path("type")).equals(type));
  }

  /** The text of the parts of this type, joined. */
  static String joined(String type, String field, JsonNode parts) {
    return ofType(type, parts).map(part -> text(part.path(field))).collect(joining());
  }
}
