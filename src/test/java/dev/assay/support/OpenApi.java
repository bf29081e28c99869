package dev.assay.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLFactory;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;

/** One schema of a vendor's own OpenAPI file, and the fields that it declares. */
public record OpenApi(Schema schema, Set<String> fields) {
  private static final Map<String, JsonNode> COMPONENTS = new HashMap<>();

  public static synchronized OpenApi schema(String vendor, String name) throws IOException {
    if (!COMPONENTS.containsKey(vendor)) {
      COMPONENTS.put(vendor, components(vendor + "-openapi.yaml"));
    }
    ObjectNode root = Json.object().put("$ref", "#/components/schemas/" + name);
    root.set("components", COMPONENTS.get(vendor));
    return new OpenApi(
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(root),
        declaredFields(root, root));
  }

  private static JsonNode components(String file) throws IOException {
    LoaderOptions options = new LoaderOptions();
    options.setCodePointLimit(Integer.MAX_VALUE);
    JsonNode components =
        new ObjectMapper(YAMLFactory.builder().loaderOptions(options).build())
            .readTree(SharedData.path("providers/specs/" + file).toFile())
            .path("components");
    // Every message with a list of parts matches two of these choices, so none could pass as it is.
    if (components.at("/schemas/InputItem") instanceof ObjectNode item) {
      item.set("anyOf", item.remove("oneOf"));
    }
    return components;
  }

  /** A misspelt field would pass as an additional property, so the declared ones are gathered. */
  private static Set<String> declaredFields(JsonNode schema, JsonNode root) {
    JsonNode resolved =
        schema.has("$ref") ? root.at(schema.get("$ref").asText().substring(1)) : schema;
    Set<String> fields = new HashSet<>();
    resolved.path("properties").fieldNames().forEachRemaining(fields::add);
    resolved.path("allOf").forEach(part -> fields.addAll(declaredFields(part, root)));
    return fields;
  }

  /** Asserts that the body is valid, and has only declared fields. */
  public void check(JsonNode body) {
    assertThat(schema.validate(body)).as(body.toString()).isEmpty();
    assertThat(body.properties()).map(Map.Entry::getKey).isSubsetOf(fields);
  }
}
