package dev.assay.internal.wire.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.Assembler;
import dev.assay.internal.wire.ServerError;
import dev.assay.internal.wire.WireFormat;
import dev.assay.internal.wire.WireJson;
import dev.assay.internal.wire.http.Response;
import java.io.EOFException;
import java.util.Iterator;
import java.util.Optional;
import java.util.regex.Pattern;

/** Turns the lines of a stream into events, and those into the body of a whole response. */
final class EventReader {
  private static final String DATA = "data:";
  private static final Pattern OTHER_FIELD = Pattern.compile("(?:event|id|retry)?:");

  private final Assembler assembler;
  private final StringBuilder data = new StringBuilder();

  /** What is no event: a body from a server that does not stream, an error, or damage. */
  private final StringBuilder stray = new StringBuilder();

  private Optional<ServerError> error = Optional.empty();
  private boolean begun;
  private boolean sawEvent;
  private boolean damaged;
  private boolean over;

  EventReader(Assembler assembler) {
    this.assembler = assembler;
  }

  /** The JSON of a whole response, which some servers stream though they were not asked to. */
  static JsonNode bodyOf(Response whole, WireFormat format) throws EOFException {
    JsonNode body = WireJson.read(whole.body());
    if (!body.isMissingNode() || !whole.isSuccess()) {
      return body;
    }
    EventReader events = new EventReader(format.assembler());
    Iterator<String> lines = whole.body().lines().iterator();
    while (!events.over && lines.hasNext()) {
      events.read(whole, lines.next());
    }
    return events.sawEvent ? events.body(whole) : body;
  }

  boolean read(Response head, String text) {
    String line = !begun && text.startsWith("\uFEFF") ? text.substring(1) : text;
    begun = true;
    if (line.isBlank()) {
      endEvent(head);
    } else if (assembler.readsJsonLines()) {
      JsonNode event = line.startsWith("{") ? WireJson.read(line) : MissingNode.getInstance();
      if (event.isObject()) {
        add(head, event);
      } else {
        stray.append(line).append('\n');
      }
    } else if (line.startsWith(DATA)) {
      data.append(line, DATA.length(), line.length()).append('\n');
    } else if (!OTHER_FIELD.matcher(line).lookingAt()) {
      stray.append(line).append('\n');
    }
    return !over;
  }

  private void endEvent(Response head) {
    String payload = data.toString().strip();
    data.setLength(0);
    if (payload.equals("[DONE]")) {
      sawEvent = true;
      over = true;
      if (stray.isEmpty()) {
        assembler.done();
      }
    } else if (!payload.isEmpty()) {
      JsonNode event = WireJson.read(payload);
      if (event.isMissingNode()) {
        stray.append(payload).append('\n');
      }
      add(head, event);
    }
  }

  /** To read on after damage would leave a hole in the answer, which might still be valid. */
  private void add(Response head, JsonNode event) {
    sawEvent = true;
    damaged = !stray.isEmpty();
    error = ServerError.in(head, assembler.asError(event));
    // An error may come with the usage.
    over = damaged || !assembler.add(event) || error.isPresent();
  }

  /** The text that was no event. */
  String stray() {
    return stray.toString();
  }

  /**
   * The body that the stream stands for, or the missing node if it was not JSON.
   *
   * @throws EOFException if it ended before the model did
   */
  JsonNode body(Response head) throws EOFException {
    // The last event may lack its blank line.
    if (!over && WireJson.read(data.toString()).isObject()) {
      endEvent(head);
    }
    JsonNode rest = WireJson.read(stray());
    if (error.isPresent()) {
      ObjectNode soFar =
          assembler.response().orElse(null) instanceof ObjectNode ended ? ended : Json.object();
      return soFar.set("error", error.get().json());
    }
    boolean cutInFirstLine = rest.isMissingNode() && isStartOfEvent(stray().strip());
    if (ServerError.in(head, rest).isPresent() || !(sawEvent || cutInFirstLine)) {
      return rest;
    }
    if (damaged) {
      return MissingNode.getInstance();
    }
    return assembler
        .response()
        .orElseThrow(() -> new EOFException("The stream ended before the reply did"));
  }

  private boolean isStartOfEvent(String text) {
    return text.startsWith("{") || DATA.startsWith(text) || "event:".startsWith(text);
  }
}
