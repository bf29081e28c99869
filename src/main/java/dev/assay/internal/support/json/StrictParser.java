package dev.assay.internal.support.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.BooleanNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.LongNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Parses a model's answer within limits, keeping decimals exact and marking what a plain parse
 * would hide with a {@link Flaw}.
 *
 * @param maxNesting how deep arrays and objects may nest
 * @param maxDigits the most digits, and the largest exponent, that a number may have
 */
public record StrictParser(int maxNesting, int maxDigits) {
  public static final StrictParser DEFAULT = new StrictParser(200, 1_000);

  private static final JsonFactory STRICT = unlimited().build();
  private static final JsonFactory LOOSE =
      unlimited()
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .build();

  /** Jackson's advice on its own features and sources means nothing to a model. */
  private static final Pattern PARSER_ADVICE =
      Pattern.compile(
          "(?s)[ :]*(\\((for|start marker|not recognized) |enable `|\\(?[Cc]onsider enabling).*");

  /** The text is not one JSON value within the limits. */
  public static final class Unreadable extends Exception {
    private static final long serialVersionUID = 1L;

    private final String code;
    private final String detail;

    private Unreadable(String code, String detail) {
      super(code, null, false, false);
      this.code = code;
      this.detail = detail;
    }

    public Flaw flaw() {
      return new Flaw(code, detail);
    }
  }

  private static JsonFactoryBuilder unlimited() {
    return new JsonFactoryBuilder()
        // Keys are the model's, so they do not belong in a table shared between parses.
        .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
        .streamReadConstraints(
            StreamReadConstraints.builder()
                .maxNestingDepth(Integer.MAX_VALUE)
                .maxNumberLength(Integer.MAX_VALUE)
                .maxStringLength(Integer.MAX_VALUE)
                .build());
  }

  public JsonNode parse(String json) throws Unreadable {
    return parse(json, STRICT);
  }

  /** Also takes trailing commas, comments and single quotes. */
  public JsonNode parseLoosely(String json) throws Unreadable {
    return parse(json, LOOSE);
  }

  private JsonNode parse(String json, JsonFactory syntax) throws Unreadable {
    try (JsonParser parser = syntax.createParser(json)) {
      JsonNode value = value(parser, parser.nextToken(), 0);
      if (parser.nextToken() != null) {
        throw new Unreadable(
            IssueFactory.SYNTAX, "invalid JSON: more follows the end of the value");
      }
      return value;
    } catch (JsonProcessingException e) {
      throw new Unreadable(IssueFactory.SYNTAX, syntaxError(e));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String syntaxError(JsonProcessingException e) {
    var location = e.getLocation();
    String where =
        location == null
            ? ""
            : " at line " + location.getLineNr() + ", column " + location.getColumnNr();
    return "invalid JSON"
        + where
        + ": "
        + PARSER_ADVICE.matcher(e.getOriginalMessage()).replaceFirst("");
  }

  private JsonNode value(JsonParser parser, @Nullable JsonToken token, int depth)
      throws IOException, Unreadable {
    if (token == null) {
      throw new Unreadable(IssueFactory.SYNTAX, "invalid JSON: it ends where a value should be");
    }
    if (token.isStructStart() && depth == maxNesting) {
      throw new Unreadable(
          IssueFactory.TOO_LARGE, "the JSON is nested more than " + maxNesting + " levels deep");
    }
    return switch (token) {
      case START_OBJECT -> object(parser, depth + 1);
      case START_ARRAY -> array(parser, depth + 1);
      case VALUE_STRING -> TextNode.valueOf(parser.getText());
      case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> number(parser);
      case VALUE_TRUE, VALUE_FALSE -> BooleanNode.valueOf(token == JsonToken.VALUE_TRUE);
      case VALUE_NULL -> NullNode.instance;
      default -> throw new Unreadable(IssueFactory.SYNTAX, "invalid JSON: a value is missing");
    };
  }

  private ObjectNode object(JsonParser parser, int depth) throws IOException, Unreadable {
    ObjectNode object = Json.object();
    for (String key = parser.nextFieldName(); key != null; key = parser.nextFieldName()) {
      Flaw.putOnce(object, key, value(parser, parser.nextToken(), depth));
    }
    return object;
  }

  private ArrayNode array(JsonParser parser, int depth) throws IOException, Unreadable {
    ArrayNode array = Json.array();
    for (JsonToken next = parser.nextToken();
        next != JsonToken.END_ARRAY;
        next = parser.nextToken()) {
      array.add(value(parser, next, depth));
    }
    return array;
  }

  private JsonNode number(JsonParser parser) throws IOException {
    if (isTooLarge(parser.getTextCharacters(), parser.getTextOffset(), parser.getTextLength())) {
      return new Flaw(
              IssueFactory.TOO_LARGE, "a number's digits and exponent are limited to " + maxDigits)
          .node();
    }
    if (parser.hasToken(JsonToken.VALUE_NUMBER_FLOAT)) {
      return DecimalNode.valueOf(parser.getDecimalValue());
    }
    return switch (parser.getNumberType()) {
      case INT -> IntNode.valueOf(parser.getIntValue());
      case LONG -> LongNode.valueOf(parser.getLongValue());
      default -> BigIntegerNode.valueOf(parser.getBigIntegerValue());
    };
  }

  /**
   * Judged on the text, since {@code 1e999999999} is short to write and endless to compute with.
   */
  private boolean isTooLarge(char[] text, int start, int length) {
    int digits = 0;
    long exponent = 0;
    boolean inExponent = false;
    for (int i = 0; i < length && digits <= maxDigits && exponent <= maxDigits; i++) {
      char c = text[start + i];
      if (c == 'e' || c == 'E') {
        inExponent = true;
      } else if (c >= '0' && inExponent) {
        exponent = exponent * 10 + (c - '0');
      } else if (c >= '0') {
        digits++;
      }
    }
    return digits > maxDigits || exponent > maxDigits;
  }
}
