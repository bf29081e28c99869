package dev.assay.internal.schema;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.schema.SchemaTree.Branch;
import dev.assay.internal.support.json.FieldPath;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A value of an answer, with what the schema says of it.
 *
 * @param tree all that could stand in its place
 * @param taken the branches of that which it fits
 * @param description its own, or else that of the list that it is in
 * @param optional whether its object can do without it
 * @param traits its own, and those that it inherits
 */
public record TypedValue(
    JsonNode json,
    FieldPath path,
    JsonPointer pointer,
    SchemaTree tree,
    SchemaTree taken,
    String description,
    boolean optional,
    Set<Trait> traits) {

  /** The answer and every value in it, in its order, but for those under a forbidden key. */
  public static List<TypedValue> allIn(JsonNode answer, SchemaTree tree) {
    List<TypedValue> found = new ArrayList<>();
    of(answer, FieldPath.ROOT, JsonPointer.empty(), tree, "", false, Set.of()).walk(found);
    return found;
  }

  private static TypedValue of(
      JsonNode json,
      FieldPath path,
      JsonPointer pointer,
      SchemaTree tree,
      String outerDescription,
      boolean optional,
      Set<Trait> inherited) {
    SchemaTree taken = tree.takenBy(json);
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    traits.addAll(inherited);
    taken.branches().stream().map(Branch::traits).forEach(traits::addAll);
    String description = taken.descriptions().stream().findFirst().orElse(outerDescription);
    return new TypedValue(json, path, pointer, tree, taken, description, optional, traits);
  }

  private void walk(List<TypedValue> found) {
    found.add(this);
    for (int i = 0; json.isArray() && i < json.size(); i++) {
      of(
              json.get(i),
              path.index(i),
              pointer.appendIndex(i),
              taken.element(),
              description,
              false,
              traits)
          .walk(found);
    }
    Set<Trait> inherited = EnumSet.of(Trait.GROUNDED, Trait.UNGROUNDED);
    inherited.retainAll(traits);
    for (Map.Entry<String, JsonNode> entry : json.properties()) {
      String key = entry.getKey();
      SchemaTree member = taken.member(key);
      if (!member.isForbidden()) {
        boolean declared = taken.declares(key);
        FieldPath below = declared ? path.property(key) : path.key(key);
        of(
                entry.getValue(),
                below,
                pointer.appendProperty(key),
                member,
                "",
                declared && !taken.requires(key),
                inherited)
            .walk(found);
      }
    }
  }
}
