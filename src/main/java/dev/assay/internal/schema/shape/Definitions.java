package dev.assay.internal.schema.shape;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.schema.Traits;
import dev.assay.internal.support.json.Json;
import java.util.HashMap;
import java.util.Map;

/**
 * The {@code $defs} of one schema. Only recursive types go there: models read inline ones better.
 */
public final class Definitions {
  private final Map<Reference, String> pointers = new HashMap<>();
  private final ObjectNode schemas = Json.object();
  private final Traits traits = new Traits();

  private Definitions() {}

  /** The whole schema document for a root shape. */
  public static SchemaTree treeOf(Shape root) {
    Definitions definitions = new Definitions();
    Shape body = root;
    if (root instanceof Reference recursive) {
      definitions.pointers.put(recursive, "#");
      body = recursive.target();
    }
    ObjectNode document =
        Json.object().put("$schema", "https://json-schema.org/draft/2020-12/schema");
    definitions.fill(document, body);
    if (!definitions.schemas.isEmpty()) {
      document.set("$defs", definitions.schemas);
    }
    return SchemaTree.of(document, definitions.traits);
  }

  Traits traits() {
    return traits;
  }

  private void fill(ObjectNode holder, Shape shape) {
    ObjectNode schema = shape.schema(this);
    traits.add(holder.setAll(schema), traits.of(schema));
  }

  String pointerTo(Reference reference) {
    String pointer = pointers.get(reference);
    if (pointer == null) {
      String name = unusedName(reference.name().replaceAll("\\W", "_"));
      pointer = "#/$defs/" + name;
      pointers.put(reference, pointer);
      fill(schemas.putObject(name), reference.target());
    }
    return pointer;
  }

  private String unusedName(String preferred) {
    String name = preferred;
    for (int n = 2; schemas.has(name); n++) {
      name = preferred + n;
    }
    return name;
  }
}
