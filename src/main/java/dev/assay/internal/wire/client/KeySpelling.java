package dev.assay.internal.wire.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One way in which a key may come back. Any of its characters may be escaped on top of that. */
record KeySpelling(String text) {
  static final int NO_MATCH = -1;

  /** The text ends where it could still turn out to be this spelling. */
  static final int CUT_OFF = -2;

  /** Percent-encoding, JSON and HTML, the first two also nested. */
  private static final Pattern ESCAPE =
      Pattern.compile(
          "(?i)(?:%(?:25){0,2}|\\\\{1,4}(?:u00|x))(?<hex>\\p{XDigit}{2})|\\\\{1,7}(?<self>[/\"])"
              + "|&#x0{0,4}(?<entity>\\p{XDigit}{2});|&#(?<decimal>\\d{2,6});|&(?<name>[a-z]{2,6});");

  private static final Map<String, Character> ENTITIES =
      Map.of(
          "amp", '&', "lt", '<', "gt", '>', "quot", '"', "apos", '\'', "sol", '/', "plus", '+',
          "equals", '=', "lowbar", '_');

  /** The key in hexadecimal, and in Base64 wherever in an encoded text it falls. */
  static Stream<KeySpelling> encodingsOf(String key) {
    String hex = HexFormat.of().formatHex(key.getBytes(UTF_8));
    return Stream.concat(
            Stream.of(hex, hex.toUpperCase(Locale.ROOT)),
            IntStream.range(0, 3)
                .mapToObj(offset -> base64(key, offset))
                .flatMap(plain -> Stream.of(plain, plain.replace('+', '-').replace('/', '_'))))
        .distinct()
        .map(KeySpelling::new);
  }

  /** Leaves out the characters at either end that depend on the key's neighbours. */
  private static String base64(String key, int offset) {
    byte[] shifted = (" ".repeat(offset) + key).getBytes(UTF_8);
    return Base64.getEncoder()
        .encodeToString(shifted)
        .substring((offset * 4 + 2) / 3, shifted.length * 4 / 3);
  }

  /** Whether an escape may start here. JSON is full of escaped quotes, which start no key. */
  static boolean startsEscape(String said, int at) {
    char c = said.charAt(at);
    if (c != '\\') {
      return c == '%' || c == '&';
    }
    int next = at + 1;
    while (next < said.length() && next - at < 8 && said.charAt(next) == '\\') {
      next++;
    }
    return next == said.length() || "ux/".indexOf(said.charAt(next)) >= 0;
  }

  static boolean hasEscape(String said) {
    for (int at = said.indexOf('\\'); at >= 0; at = said.indexOf('\\', at + 1)) {
      if (startsEscape(said, at)) {
        return true;
      }
    }
    return said.indexOf('%') >= 0 || said.indexOf('&') >= 0;
  }

  /** A space or a quote has spellings that {@link #hasEscape} does not count. */
  boolean mayBeUnescapedIn(String said) {
    return said.contains(text) || text.indexOf(' ') >= 0 || text.indexOf('"') >= 0;
  }

  /** Where this spelling ends if it starts at this place, or else one of the two constants. */
  int endIn(String said, int from) {
    if (said.startsWith(text, from)) {
      return from + text.length();
    }
    int at = from;
    for (int i = 0; i < text.length(); i++) {
      if (at == said.length()) {
        return CUT_OFF;
      }
      char wanted = text.charAt(i);
      char found = said.charAt(at);
      if (startsEscape(said, at) || (found == '\\' && wanted == '"')) {
        Matcher escape = ESCAPE.matcher(said).region(at, said.length());
        if (escape.lookingAt() && decoded(escape) == wanted) {
          at = escape.end();
          continue;
        }
        if (escape.hitEnd()) {
          return CUT_OFF;
        }
      }
      if (found != wanted && !(found == '+' && wanted == ' ')) {
        return NO_MATCH;
      }
      at++;
    }
    return at;
  }

  private static int decoded(Matcher escape) {
    if (escape.group("self") != null) {
      return escape.group("self").charAt(0);
    }
    if (escape.group("name") != null) {
      return ENTITIES.getOrDefault(escape.group("name"), '\0');
    }
    if (escape.group("decimal") != null) {
      return Integer.parseInt(escape.group("decimal"));
    }
    return HexFormat.fromHexDigits(escape.group(escape.group("hex") != null ? "hex" : "entity"));
  }
}
