package dev.assay.internal.wire;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Mode;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Puts the events of one stream together as the response that the API gives without streaming, so
 * that one reader decides on stop reasons, usage and replay either way.
 */
public abstract class Assembler {
  private Consumer<String> preview = piece -> {};
  private boolean wantsCall;
  private @Nullable Integer firstCall;

  /** From now on, passes on the pieces that are the answer in this mode. */
  public Assembler previewing(Mode mode, Consumer<String> pieces) {
    wantsCall = mode == Mode.TOOL_CALL;
    preview = pieces;
    return this;
  }

  protected void previewText(String piece) {
    if (!wantsCall && !piece.isEmpty()) {
      preview.accept(piece);
    }
  }

  /** A piece of the call with this number. Those of several calls may come mixed. */
  protected void previewArguments(int call, String piece) {
    if (firstCall == null) {
      firstCall = call;
    }
    if (wantsCall && firstCall == call && !piece.isEmpty()) {
      preview.accept(piece);
    }
  }

  /** Takes an event that is no error, and says whether more may follow. */
  public abstract boolean add(JsonNode event);

  /** The server has sent the mark that ends a stream. */
  public void done() {}

  /** The response, unless the server has yet to say that the model has finished. */
  public abstract Optional<JsonNode> response();

  /** The event in the layout that an error has in a whole response, if it holds one. */
  public JsonNode asError(JsonNode event) {
    return event;
  }

  /** Whether each line is an event, in place of server-sent events. */
  public boolean readsJsonLines() {
    return false;
  }

  /**
   * A JSON object that arrives in fragments: some of its strings grow, and the rest is replaced.
   */
  public static final class PartialObject {
    private final Set<String> growing;
    private final ObjectNode fields = Json.object();
    private final Map<String, StringBuilder> texts = new HashMap<>();

    public PartialObject(String... growing) {
      this.growing = Set.of(growing);
    }

    public void addAll(JsonNode fragment) {
      fragment.properties().forEach(field -> add(field.getKey(), field.getValue()));
    }

    /** Servers repeat a field as null or as an empty string, which takes nothing back. */
    public void add(String field, JsonNode value) {
      if (value.isTextual() && growing.contains(field)) {
        fields.put(field, "");
        texts.computeIfAbsent(field, unused -> new StringBuilder()).append(value.textValue());
      } else if (!value.isNull() && !"".equals(value.textValue())) {
        fields.set(field, value);
      }
    }

    public JsonNode field(String name) {
      return fields.path(name);
    }

    public ObjectNode whole() {
      ObjectNode whole = Json.object().setAll(fields);
      texts.forEach((field, text) -> whole.put(field, text.toString()));
      return whole;
    }
  }
}
