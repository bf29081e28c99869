package dev.assay.internal.wire.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.ServerError;
import dev.assay.internal.wire.http.Address;
import dev.assay.provider.Reply;
import dev.assay.provider.ToolCall;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Takes keys out of whatever a server sends back, since some echo them. */
final class Secrets {
  private static final String MASK = "[redacted]";

  /** A shorter key may be a placeholder such as "ollama", which an answer may well hold. */
  private static final int SHORTEST_REAL_KEY = 16;

  private static final Pattern SECRET_NAME = Pattern.compile("(?i)auth|key|token|secret|cookie");
  private static final Pattern SCHEME = Pattern.compile("(?i)^(bearer|basic) +");

  static final Secrets NONE = new Secrets(List.of());

  private final List<String> values;
  private final List<KeySpelling> spellings = new ArrayList<>();
  private final BitSet initials = new BitSet();

  private Secrets(List<String> values) {
    this.values = values;
    for (String value : values) {
      spellings.add(new KeySpelling(value));
      if (value.length() >= SHORTEST_REAL_KEY) {
        KeySpelling.encodingsOf(value).forEach(spellings::add);
      }
    }
    spellings.forEach(spelling -> initials.set(spelling.text().charAt(0)));
  }

  /** The credentials among these headers, and in the query of this address: these, if unchanged. */
  Secrets updatedTo(Map<String, String> headers, Address address) {
    List<Map.Entry<String, String>> fields = new ArrayList<>(headers.entrySet());
    fields.addAll(address.parameters());
    List<String> found = new ArrayList<>();
    for (Map.Entry<String, String> field : fields) {
      String value = SCHEME.matcher(field.getValue()).replaceFirst("");
      if (!value.isEmpty() && SECRET_NAME.matcher(field.getKey()).find()) {
        found.add(value);
      }
    }
    found.sort(Comparator.comparingInt(String::length).reversed());
    return found.equals(values) ? this : new Secrets(found);
  }

  boolean isEmpty() {
    return values.isEmpty();
  }

  private String redact(String text) {
    StringBuilder redacted = new StringBuilder();
    redact(text, true, redacted);
    return redacted.toString();
  }

  /**
   * Appends the text with its keys masked, and says how far it came. Unless the text is whole, it
   * stops at an end that could be the start of a key.
   */
  private int redact(String text, boolean whole, StringBuilder out) {
    int copied = 0;
    int at = 0;
    while (at < text.length()) {
      int end = keyEnd(text, at, whole);
      if (end == KeySpelling.CUT_OFF) {
        break;
      }
      if (end == KeySpelling.NO_MATCH) {
        at++;
      } else {
        out.append(text, copied, at).append(MASK);
        at = end;
        copied = end;
      }
    }
    out.append(text, copied, at);
    return at;
  }

  private int keyEnd(String text, int from, boolean whole) {
    char first = text.charAt(from);
    boolean escape = KeySpelling.startsEscape(text, from);
    if (escape || initials.get(first)) {
      for (KeySpelling spelling : spellings) {
        // Most places fail here, which keeps a long reply cheap.
        boolean may = escape || spelling.text().charAt(0) == first;
        int end = may ? spelling.endIn(text, from) : KeySpelling.NO_MATCH;
        if (end >= 0 || (end == KeySpelling.CUT_OFF && !whole)) {
          return end;
        }
      }
    }
    return KeySpelling.NO_MATCH;
  }

  private boolean areIn(String text) {
    boolean escapes = !isEmpty() && KeySpelling.hasEscape(text);
    // Nearly every reply ends here, and the JDK's search is many times faster than the loop's.
    if (spellings.stream().noneMatch(spelling -> escapes || spelling.mayBeUnescapedIn(text))) {
      return false;
    }
    for (int at = 0; at < text.length(); at++) {
      if (keyEnd(text, at, true) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** A server's words made fit for an error. They are cut last, so that no half of a key stays. */
  String detail(String words) {
    return Json.shorten(redact(words), ServerError.LONGEST_DETAIL);
  }

  /** The failure itself, unless it quotes a key, as one about a garbled response can. */
  IOException redact(IOException failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    boolean quotes = areIn(String.valueOf(failure.getMessage())) || real().areIn(trace.toString());
    return quotes ? new IOException(redact(failure.toString())) : failure;
  }

  /** The reply without any key that the model could not have read in the request's body. */
  Reply redact(Reply reply, byte[] requestBody) {
    Secrets real = real();
    boolean any =
        real.areIn(reply.text())
            || reply.state().filter(real::areIn).isPresent()
            || reply.toolCalls().stream().map(ToolCall::arguments).anyMatch(real::areIn);
    Secrets echoed = any ? notIn(requestBody) : NONE;
    if (echoed.isEmpty() && reply.note().isEmpty()) {
      return reply;
    }
    Reply clean =
        Reply.of(echoed.redact(reply.text()))
            .withToolCalls(
                reply.toolCalls().stream()
                    .map(
                        call ->
                            ToolCall.of(echoed.redact(call.id()), echoed.redact(call.arguments())))
                    .toList())
            .withStopReason(reply.stopReason())
            .withHitServerLimit(reply.hitServerLimit())
            .withUsage(reply.usage());
    Reply noted = reply.note().map(this::detail).map(clean::withNote).orElse(clean);
    return reply.state().map(echoed::redact).map(noted::withState).orElse(noted);
  }

  /** The same for an answer that comes in pieces, where a key may lie across several. */
  Filter filter(Consumer<String> pieces, byte[] requestBody) {
    return notIn(requestBody).new Filter(pieces);
  }

  /** Holds back the end of the text for as long as it could be the start of a key. */
  final class Filter implements Consumer<String> {
    private final Consumer<String> pieces;
    private String held = "";

    private Filter(Consumer<String> pieces) {
      this.pieces = pieces;
    }

    @Override
    public void accept(String piece) {
      pass(held + piece, false);
    }

    private void pass(String text, boolean whole) {
      StringBuilder safe = new StringBuilder();
      held = text.substring(redact(text, whole, safe));
      if (!safe.isEmpty()) {
        pieces.accept(safe.toString());
      }
    }

    /** The answer is whole, so nothing need be held back. */
    void end() {
      pass(held, true);
    }
  }

  private Secrets notIn(byte[] requestBody) {
    String body = new String(requestBody, UTF_8);
    return real().only(value -> !body.contains(value));
  }

  private Secrets real() {
    return only(value -> value.length() >= SHORTEST_REAL_KEY);
  }

  private Secrets only(Predicate<String> test) {
    List<String> kept = values.stream().filter(test).toList();
    return kept.size() == values.size() ? this : new Secrets(kept);
  }
}
