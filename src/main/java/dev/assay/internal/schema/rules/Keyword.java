package dev.assay.internal.schema.rules;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.BigIntegerNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import java.math.BigDecimal;
import java.util.regex.Pattern;

/** Something that a constraint adds to a schema. */
public record Keyword(String name, JsonNode value) {
  /**
   * A message without such a word is a complaint, and read as a description it says the opposite.
   */
  private static final Pattern DEMAND = Pattern.compile("(?i)\\b(must|should|cannot|may not)\\b");

  private static final String COMPLAINT = "A wrong value is rejected with: ";

  public static Keyword of(String name, String text) {
    return new Keyword(name, TextNode.valueOf(text));
  }

  /** A whole bound is written with no fraction, since some servers take no other for an integer. */
  public static Keyword of(String name, BigDecimal number) {
    JsonNode decimal = DecimalNode.valueOf(number);
    return new Keyword(
        name, Json.isWhole(decimal) ? BigIntegerNode.valueOf(number.toBigInteger()) : decimal);
  }

  /** A rule that JSON Schema cannot say, as a sentence of the description. */
  public static Keyword inWords(String rule) {
    return of("description", sentence(rule));
  }

  /**
   * A constraint's message as a sentence. A message that starts with a field's name keeps its case.
   */
  public static String sentence(String rule) {
    String demand = DEMAND.matcher(rule).find() ? rule : COMPLAINT + rule;
    String sentence = demand.startsWith("must ") ? "M" + demand.substring(1) : demand;
    return sentence.endsWith(".") ? sentence : sentence + ".";
  }

  /** Whether a sentence of a description could have come from {@link #sentence}. */
  public static boolean mayStateRule(String sentence) {
    return DEMAND.matcher(sentence).find() || sentence.contains(COMPLAINT);
  }

  /** Adds this to a schema, keeping whatever the schema already demands. */
  public void addTo(ObjectNode schema) {
    JsonNode present = schema.get(name);
    if (name.equals("description")) {
      Schemas.describe(schema, value.asText());
    } else if (present == null || (value.isNumber() && isTighterThan(present))) {
      schema.set(name, value);
    } else if (!value.isNumber() && !present.equals(value)) {
      schema.withArrayProperty("allOf").addObject().set(name, value);
    }
  }

  private boolean isTighterThan(JsonNode bound) {
    int order = value.decimalValue().compareTo(bound.decimalValue());
    boolean isLower = name.startsWith("min") || name.equals("exclusiveMinimum");
    return isLower ? order > 0 : order < 0;
  }
}
