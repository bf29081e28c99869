package dev.assay.internal.evidence.confidence;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.provider.TokenProbability;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The text that a reply's tokens spell. It may hold more than the reply does, such as reasoning or
 * the markup of a tool call, so the answer is looked for in it afresh.
 */
final class TokenText {
  /** The characters of a value as it was written, with its quotes and escapes. */
  record Range(int start, int end) {}

  private static final JsonFactory LOOSE =
      new JsonFactoryBuilder()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS)
          .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES)
          .build();

  private static final char REPLACEMENT = '\uFFFD';

  private final List<TokenProbability> tokens;
  private final CharBuffer text;
  private final int[] starts;

  TokenText(List<TokenProbability> tokens) {
    this.tokens = tokens;
    this.starts = new int[tokens.size() + 1];
    ByteBuffer bytes =
        ByteBuffer.allocate(tokens.stream().mapToInt(token -> token.bytes().length).sum());
    tokens.forEach(token -> bytes.put(token.bytes()));
    this.text = CharBuffer.allocate(bytes.capacity());
    CharsetDecoder decoder = UTF_8.newDecoder().onMalformedInput(CodingErrorAction.REPLACE);
    bytes.limit(0);
    for (int i = 0; i < tokens.size(); i++) {
      // A token that ends within a character leaves its last bytes for the next.
      decoder.decode(bytes.limit(bytes.limit() + tokens.get(i).bytes().length), text, false);
      starts[i + 1] = text.position();
    }
    text.flip();
  }

  /**
   * Where each scalar of the JSON was written, the last time that it was. Empty if it never was.
   */
  Map<JsonPointer, Range> rangesOf(JsonNode json) {
    char opening = json.isObject() ? '{' : json.isArray() ? '[' : json.toString().charAt(0);
    for (int start = text.length() - 1; start >= 0; start--) {
      Map<JsonPointer, Range> ranges =
          text.get(start) == opening ? rangesFrom(start, json) : Map.of();
      if (!ranges.isEmpty()) {
        return ranges;
      }
    }
    return Map.of();
  }

  /** Reads the text beside the JSON, and gives up where they first differ. */
  private Map<JsonPointer, Range> rangesFrom(int start, JsonNode json) {
    Map<JsonPointer, Range> ranges = new HashMap<>();
    try (JsonParser written = LOOSE.createParser(text.array(), start, text.length() - start);
        JsonParser expected = json.traverse()) {
      while (expected.nextToken() != null) {
        JsonToken token = written.nextToken();
        if (token == null || !agree(written, expected)) {
          return Map.of();
        }
        if (token.isScalarValue()) {
          int from = start + (int) written.currentTokenLocation().getCharOffset();
          int to =
              token == JsonToken.VALUE_STRING
                  ? start + (int) written.currentLocation().getCharOffset()
                  : from + written.getTextLength();
          ranges.put(expected.getParsingContext().pathAsPointer(), new Range(from, to));
        }
      }
      return ranges;
    } catch (IOException | NumberFormatException notJson) {
      return Map.of();
    }
  }

  /** Ollama gives a replacement mark for each byte of a token that is part of a character. */
  private static boolean agree(JsonParser written, JsonParser expected) throws IOException {
    if (written.currentToken().isNumeric() && expected.currentToken().isNumeric()) {
      return written.getDecimalValue().compareTo(expected.getDecimalValue()) == 0;
    }
    return written.currentToken() == expected.currentToken()
        && (written.getText().equals(expected.getText())
            || written.getText().indexOf(REPLACEMENT) >= 0);
  }

  /** The log-probabilities of the tokens that wrote any part of these characters. */
  double[] logProbabilities(int start, int end) {
    int first = firstStartingFrom(start);
    return tokens
        .subList(starts[first] > start ? first - 1 : first, firstStartingFrom(end))
        .stream()
        .mapToDouble(TokenProbability::logProbability)
        .toArray();
  }

  private int firstStartingFrom(int offset) {
    int index = Arrays.binarySearch(starts, offset);
    while (index > 0 && starts[index - 1] == offset) {
      index--;
    }
    return index < 0 ? -index - 1 : index;
  }
}
