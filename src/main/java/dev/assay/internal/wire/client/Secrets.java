package dev.assay.internal.wire.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.http.Address;
import dev.assay.provider.Reply;
import dev.assay.provider.ToolCall;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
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

  private static final int LONGEST_DETAIL = 2_000;

  private static final Pattern SECRET_NAME = Pattern.compile("(?i)auth|key|token|secret|cookie");
  private static final Pattern SCHEME = Pattern.compile("(?i)^(bearer|basic) +");

  private final List<String> values;

  private Secrets(List<String> values) {
    this.values = values;
  }

  /** The credentials among these headers, and in the query of this address. */
  static Secrets in(Map<String, String> headers, Address address) {
    List<Map.Entry<String, String>> fields = new ArrayList<>(headers.entrySet());
    fields.addAll(address.parameters());
    List<String> values = new ArrayList<>();
    for (Map.Entry<String, String> field : fields) {
      String value = SCHEME.matcher(field.getValue()).replaceFirst("");
      if (!value.isEmpty() && SECRET_NAME.matcher(field.getKey()).find()) {
        values.add(value);
        if (value.contains("/")) {
          values.add(value.replace("/", "\\/"));
        }
      }
    }
    values.sort(Comparator.comparingInt(String::length).reversed());
    return new Secrets(values);
  }

  boolean isEmpty() {
    return values.isEmpty();
  }

  private String redact(String text) {
    String redacted = text;
    for (String value : values) {
      redacted = redacted.replace(value, MASK);
    }
    return redacted;
  }

  /** A server's words made fit for an error. They are cut last, so that no half of a key stays. */
  String detail(String words) {
    return Json.shorten(redact(words), LONGEST_DETAIL);
  }

  /** The failure itself, unless it quotes a key, as one about a garbled response can. */
  IOException redact(IOException failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));

    boolean quotes =
        values.stream().anyMatch(String.valueOf(failure.getMessage())::contains)
            || real().values.stream().anyMatch(trace.toString()::contains);
    return quotes ? new IOException(redact(failure.toString())) : failure;
  }

  /** The reply without any key that the model could not have read in the request's body. */
  Reply redact(Reply reply, byte[] requestBody) {
    String state = reply.state().orElse(reply.text());
    Secrets echoed =
        real()
            .only(
                value ->
                    (state.contains(value) || reply.text().contains(value))
                        && !new String(requestBody, UTF_8).contains(value));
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
            .withUsage(reply.usage());
    Reply noted = reply.note().map(this::detail).map(clean::withNote).orElse(clean);
    return reply.state().map(echoed::redact).map(noted::withState).orElse(noted);
  }

  /** The same for an answer that comes in pieces, where a key may lie across several. */
  Filter filter(Consumer<String> pieces, byte[] requestBody) {
    String body = new String(requestBody, UTF_8);
    return real().only(value -> !body.contains(value)).new Filter(pieces);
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
      String text = redact(held + piece);
      int safe = 0;
      while (safe < text.length() && !couldStartKey(text, safe)) {
        safe++;
      }
      held = text.substring(safe);
      if (safe > 0) {
        pieces.accept(text.substring(0, safe));
      }
    }

    private boolean couldStartKey(String text, int from) {
      for (String key : values) {
        if (key.regionMatches(0, text, from, text.length() - from)) {
          return true;
        }
      }
      return false;
    }

    /** The answer is whole, so what was held back is no key. */
    void end() {
      if (!held.isEmpty()) {
        pieces.accept(held);
      }
    }
  }

  private Secrets real() {
    return only(value -> value.length() >= SHORTEST_REAL_KEY);
  }

  private Secrets only(Predicate<String> test) {
    return new Secrets(values.stream().filter(test).toList());
  }
}
