package dev.assay.internal.support.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.POJONode;
import dev.assay.Issue;
import org.jspecify.annotations.Nullable;

/**
 * Why there is no value: for a whole reply, under a repeated key, or for a number too large to
 * read. It travels with the tree through a dialect, so it is reported at the path that the user
 * knows, together with every other issue.
 */
public record Flaw(String code, String detail) {
  public static final Flaw REPEATED_KEY =
      new Flaw(IssueFactory.REPEATED, "appears more than once; give it once");

  public static @Nullable Flaw in(JsonNode json) {
    return json instanceof POJONode holder && holder.getPojo() instanceof Flaw flaw ? flaw : null;
  }

  /** Adds an entry to an object, or marks the key if it is already there. */
  public static void putOnce(ObjectNode object, String key, JsonNode value) {
    if (object.replace(key, value) != null) {
      object.set(key, REPEATED_KEY.node());
    }
  }

  /** A copy of the tree with null in the place of each flaw, so that it can be written. */
  public static JsonNode asNulls(JsonNode json) {
    if (json.isArray()) {
      return Json.array().addAll(Json.elements(json).map(Flaw::asNulls).toList());
    }
    if (json.isObject()) {
      ObjectNode copy = Json.object();
      json.properties().forEach(entry -> copy.set(entry.getKey(), asNulls(entry.getValue())));
      return copy;
    }
    return in(json) == null ? json : NullNode.instance;
  }

  public JsonNode node() {
    return new POJONode(this);
  }

  public Issue at(FieldPath path, IssueFactory issues) {
    return issues.issue(path, code, detail);
  }
}
