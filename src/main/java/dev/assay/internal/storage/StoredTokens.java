package dev.assay.internal.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.provider.TokenProbability;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A reply's tokens, one short line each: {@code -0.25 text}, or {@code -0.25:e282} in hexadecimal
 * for one that is not whole characters.
 */
final class StoredTokens {
  private static final String KEY = "tokens";
  private static final Pattern LINE = Pattern.compile("(?s)([^ :]+)([ :])(.*)");

  private StoredTokens() {}

  static void write(List<TokenProbability> tokens, ObjectNode reply) {
    for (TokenProbability token : tokens) {
      byte[] bytes = token.bytes();
      String text = new String(bytes, UTF_8);
      boolean isWhole = Arrays.equals(text.getBytes(UTF_8), bytes);
      reply
          .withArrayProperty(KEY)
          .add(
              token.logProbability()
                  + (isWhole ? " " + text : ":" + HexFormat.of().formatHex(bytes)));
    }
  }

  static List<TokenProbability> read(Stored reply) throws IOException {
    List<TokenProbability> tokens = new ArrayList<>();
    for (String line : reply.has(KEY) ? reply.texts(KEY) : List.<String>of()) {
      try {
        tokens.add(tokenOf(line));
      } catch (IllegalArgumentException e) {
        throw reply.error("token " + (tokens.size() + 1) + " is not a log-probability and a text");
      }
    }
    return tokens;
  }

  private static TokenProbability tokenOf(String line) {
    Matcher parts = LINE.matcher(line);
    if (!parts.matches()) {
      throw new IllegalArgumentException();
    }
    double logProbability = Double.parseDouble(parts.group(1));
    return parts.group(2).equals(" ")
        ? TokenProbability.of(parts.group(3), logProbability)
        : TokenProbability.of(HexFormat.of().parseHex(parts.group(3)), logProbability);
  }
}
