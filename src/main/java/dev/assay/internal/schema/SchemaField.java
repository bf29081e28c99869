package dev.assay.internal.schema;

import dev.assay.internal.schema.Content.Property;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * A property that a schema declares, at any depth.
 *
 * @param path such as {@code lines[].quantity}
 * @param depth how many objects enclose it
 * @param variant the tag of the object that has it, if that is one of several; otherwise empty
 */
public record SchemaField(
    String path, int depth, String variant, boolean isTag, String description, SchemaTree value) {

  /** A reply nests no deeper by default, though a chain of definitions may. */
  private static final int MOST_STEPS = 200;

  /** Every property in the order of declaration. A schema that is used twice is listed once. */
  public static List<SchemaField> allOf(SchemaTree root) {
    Walk walk = new Walk(new ArrayList<>(), Collections.newSetFromMap(new IdentityHashMap<>()));
    walk.visit(root, "", 1, 0);
    return walk.found;
  }

  private record Walk(List<SchemaField> found, Set<Content> seen) {
    void visit(SchemaTree tree, String path, int depth, int steps) {
      if (steps == MOST_STEPS) {
        return;
      }
      for (Content content : tree.all(Content.class).toList()) {
        if (content instanceof Content.Items items && seen.add(items)) {
          visit(items.element(), path + "[]", depth, steps + 1);
        } else if (content instanceof Content.Fields fields && seen.add(fields)) {
          Collection<Property> properties = fields.properties().values();
          String variant = properties.stream().findFirst().map(Property::tag).orElse("");
          String prefix = path.isEmpty() ? "" : path + ".";
          for (Property property : properties) {
            String at = prefix + property.name();
            found.add(
                new SchemaField(
                    at,
                    depth,
                    variant,
                    property.tag() != null,
                    property.description(),
                    property.value()));
            visit(property.value(), at, depth + 1, steps + 1);
          }
          visit(fields.others(), prefix + "*", depth, steps + 1);
        }
      }
    }
  }
}
