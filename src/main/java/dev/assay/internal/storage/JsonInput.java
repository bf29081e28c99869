package dev.assay.internal.storage;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.util.regex.Pattern;

/** How every stored file is parsed, and how its faults are put to whoever saved it. */
final class JsonInput {
  static final String BYTE_ORDER_MARK = "\uFEFF";

  private static final ObjectReader READER =
      Json.reader()
          .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  /** Jackson tells of its own settings, which whoever wrote the file cannot reach. */
  private static final Pattern PARSER_ADVICE =
      Pattern.compile(
          ": enable `.*| \\((not recognized as one|start marker at|for \\w+ starting at|bound as)"
              + " .*");

  private JsonInput() {}

  /** A parser at the first token, past any byte order mark. */
  static JsonParser open(Reader text) throws IOException {
    PushbackReader unmarked = new PushbackReader(text);
    int first = unmarked.read();
    if (first != -1 && first != BYTE_ORDER_MARK.charAt(0)) {
      unmarked.unread(first);
    }
    JsonParser parser = READER.createParser(unmarked);
    parser.nextToken();
    return parser;
  }

  /** The value that starts at the current token. The parser is left at the token after it. */
  static JsonNode take(JsonParser parser) throws IOException {
    JsonNode value = parser.hasCurrentToken() ? READER.readTree(parser) : MissingNode.getInstance();
    parser.nextToken();
    return value;
  }

  static void requireEnd(JsonParser parser) throws IOException {
    if (parser.hasCurrentToken()) {
      throw new JsonParseException(parser, "more follows its end");
    }
  }

  static String lineOf(String place, JsonProcessingException fault) {
    JsonLocation at = fault.getLocation();
    return at == null ? place : place + ", line " + at.getLineNr();
  }

  static IOException notJson(String place, JsonProcessingException fault) {
    String cause = PARSER_ADVICE.matcher(fault.getOriginalMessage()).replaceAll("");
    return new IOException(place + ": expected a JSON object in UTF-8: " + cause, fault);
  }

  static IOException notUtf8(String place, IOException fault) {
    return new IOException(place + ": the text is not UTF-8; save the file as UTF-8", fault);
  }
}
