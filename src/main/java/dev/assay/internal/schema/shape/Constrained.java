package dev.assay.internal.schema.shape;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.Trait;
import dev.assay.internal.schema.rules.Keyword;
import dev.assay.internal.support.json.FieldPath;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A shape whose schema also states constraints, or has traits. Constraints are judged by the
 * validator, along with the object that declares them.
 */
public record Constrained(Shape plain, List<Keyword> keywords, Set<Trait> traits)
    implements Refinement {
  public static Shape of(Shape plain, List<Keyword> keywords) {
    return keywords.isEmpty() ? plain : new Constrained(plain, keywords, Set.of());
  }

  @Override
  public ObjectNode schema(Definitions definitions) {
    ObjectNode schema = plain.schema(definitions);
    keywords.forEach(keyword -> keyword.addTo(schema));
    return definitions.traits().add(schema, traits);
  }

  @Override
  public @Nullable Object bind(JsonNode json, FieldPath path, Binding binding) {
    return plain.bind(json, path, binding);
  }
}
