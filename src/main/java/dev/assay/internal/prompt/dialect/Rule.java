package dev.assay.internal.prompt.dialect;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;

/** A keyword that says something of a value without giving its structure. */
record Rule(String keyword, JsonNode value) {
  static final Rule NOT_BLANK = new Rule("pattern", TextNode.valueOf("\\S"));

  private static final int LONGEST_JSON = 400;

  /** The rule as a sentence, for a server that does not take the keyword. */
  String inWords() {
    return switch (keyword) {
      case "minimum" -> "At least " + value;
      case "maximum" -> "At most " + value;
      case "exclusiveMinimum" -> "Greater than " + value;
      case "exclusiveMaximum" -> "Less than " + value;
      case "multipleOf" -> "A multiple of " + value;
      case "minLength" -> "At least " + count("character", "characters");
      case "maxLength" -> "At most " + count("character", "characters");
      case "minItems" -> "At least " + count("item", "items");
      case "maxItems" -> "At most " + count("item", "items");
      case "minProperties" -> "At least " + count("entry", "entries");
      case "maxProperties" -> "At most " + count("entry", "entries");
      case "uniqueItems" -> "No item may appear twice";
      case "pattern" ->
          equals(NOT_BLANK)
              ? "Not blank"
              : "Matches the regular expression /" + value.asText() + "/";
      case "format" -> "Format: " + Schemas.formatInWords(value.asText());
      case "enum" -> "One of " + value;
      case "default" -> "Default: " + json();
      case "examples" -> "Examples: " + json();
      case "prefixItems" -> "The items, in order, match these schemas: " + json();
      case "patternProperties" -> "Keys match these regular expressions: " + json();
      case "propertyNames" -> "Each key matches the schema " + json();
      case "dependentRequired" -> "If a key is given, those listed for it are too: " + json();
      case "not" -> "Does not match the schema " + json();
      default -> "Also matches the schema " + json();
    };
  }

  private String count(String one, String many) {
    return value + " " + (value.asText().equals("1") ? one : many);
  }

  private String json() {
    return Json.shorten(value.toString(), LONGEST_JSON);
  }
}
