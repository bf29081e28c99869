package dev.assay;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.ListElement;
import dev.assay.internal.support.json.FieldPath;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * News from an {@link ExtractionStream}. All of it is provisional until the stream has ended.
 * Events are immutable, but for an element's own value; their {@code toString} leaves out the data.
 * Kinds may be added, so ignore those that you do not know.
 */
public abstract class StreamEvent {
  private StreamEvent() {}

  /**
   * An element of a list, which is whole and meets its own rules: its type, its constraints, its
   * choices and any grounding. The rules of the list and of what holds it, and the extractor's
   * checks, are judged at the end.
   */
  public static final class Element extends StreamEvent {
    private final ListElement source;
    private final Object value;

    Element(ListElement source, Object value) {
      this.source = source;
      this.value = value;
    }

    /** The path of the list, such as {@code lines}; empty if the whole value is the list. */
    public String list() {
      return source.listPath().toString();
    }

    /** The place in that list, from 0. One that is null or breaks a rule leaves a gap. */
    public int index() {
      return source.index();
    }

    /** An instance of the list's element type: {@code element.value() instanceof Line line}. */
    public Object value() {
      return value;
    }

    @Override
    public String toString() {
      return "Element[" + source.listPath().index(index()) + "]";
    }
  }

  /**
   * The answer as far as it has been written, for display. No rule has been checked, anything may
   * be missing, and the last text may be unfinished; a number is whole or absent. Each snapshot
   * replaces the one before.
   */
  public static final class Snapshot extends StreamEvent {
    private final JsonNode json;

    Snapshot(JsonNode json) {
      this.json = json;
    }

    /** Well-formed JSON in the schema's own names and forms, whatever the model's dialect. */
    public String json() {
      return json.toString();
    }

    /**
     * Each text, number and boolean as text, in order, by a path such as {@code lines[2].quantity}.
     * Nulls are left out. The map is made anew on each call.
     */
    public Map<String, String> values() {
      Map<String, String> values = new LinkedHashMap<>();
      collect(json, FieldPath.ROOT, values);
      return Collections.unmodifiableMap(values);
    }

    private static void collect(JsonNode node, FieldPath path, Map<String, String> values) {
      if (node.isObject()) {
        node.properties()
            .forEach(field -> collect(field.getValue(), path.property(field.getKey()), values));
      } else if (node.isArray()) {
        for (int i = 0; i < node.size(); i++) {
          collect(node.get(i), path.index(i), values);
        }
      } else if (!node.isNull()) {
        values.put(path.toString(), node.asText());
      }
    }

    @Override
    public String toString() {
      return "Snapshot";
    }
  }

  /**
   * Every element and snapshot so far is void: the reply is being repaired or asked for again, or
   * the extraction has failed. Whatever follows starts afresh.
   */
  public static final class Discard extends StreamEvent {
    Discard() {}

    @Override
    public String toString() {
      return "Discard";
    }
  }
}
