package dev.assay.internal.support.json;

import com.fasterxml.jackson.databind.JsonNode;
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
    return new FieldPath(this, Json.shorten(key, LONGEST_KEY), -1, false);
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
    if (hidden || PLAIN_NAME.matcher(name).matches()) {
      return out.append(out.isEmpty() ? "" : ".").append(hidden ? "*" : name);
    }
    return out.append('[').append(Json.quote(name)).append(']');
  }
}
