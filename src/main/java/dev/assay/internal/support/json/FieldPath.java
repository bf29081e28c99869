package dev.assay.internal.support.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A place in a JSON value, such as {@code lines[2].quantity}. It knows which of its names the
 * schema declares, because the others were written by the model and must stay out of logs.
 */
public final class FieldPath {
  public static final FieldPath ROOT = new FieldPath(null, null, -1, true);

  private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}\\p{N}_$@-]+");
  private static final int LONGEST_KEY = 200;

  private final @Nullable FieldPath parent;
  private final @Nullable String name;
  private final int index;
  private final boolean declared;

  private FieldPath(
      @Nullable FieldPath parent, @Nullable String name, int index, boolean declared) {
    this.parent = parent;
    this.name = name;
    this.index = index;
    this.declared = declared;
  }

  /** A step to a property that the schema declares. */
  public FieldPath property(String property) {
    return new FieldPath(this, property, -1, true);
  }

  /** A step to a key that the model chose. */
  public FieldPath key(String key) {
    return new FieldPath(this, key, -1, false);
  }

  public FieldPath index(int position) {
    return new FieldPath(this, null, position, true);
  }

  /** Whether this is an element of a list, or lies within one. */
  public boolean isInList() {
    return parent != null && (name == null || parent.isInList());
  }

  /** The value at this path; a missing node if there is none. */
  public JsonNode in(JsonNode root) {
    if (parent == null) {
      return root;
    }
    return name == null ? parent.in(root).path(index) : parent.in(root).path(name);
  }

  /** Puts another value in the place of the one at this path, and gives the root. */
  public JsonNode set(JsonNode root, JsonNode value) {
    if (parent == null) {
      return value;
    }
    if (name == null) {
      ((ArrayNode) parent.in(root)).set(index, value);
    } else {
      ((ObjectNode) parent.in(root)).set(name, value);
    }
    return root;
  }

  /** Removes the value at this path, if it is an element of a list. */
  public void removeElement(JsonNode root) {
    if (parent != null && name == null && parent.in(root) instanceof ArrayNode list) {
      list.remove(index);
    }
  }

  /** This path with {@code *} for each key that the model chose. */
  public String declared() {
    return render(new StringBuilder(), true).toString();
  }

  @Override
  public String toString() {
    return render(new StringBuilder(), false).toString();
  }

  private StringBuilder render(StringBuilder out, boolean masked) {
    if (parent == null) {
      return out;
    }
    parent.render(out, masked);
    if (name == null) {
      return out.append('[').append(index).append(']');
    }
    boolean hidden = masked && !declared;
    String shown = declared ? name : Json.shorten(name, LONGEST_KEY);
    if (hidden || PLAIN_NAME.matcher(shown).matches()) {
      return out.append(out.isEmpty() ? "" : ".").append(hidden ? "*" : shown);
    }
    return out.append('[').append(Json.quote(shown)).append(']');
  }
}
