package dev.assay.internal.engine.written;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.evidence.Spellings;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Flaw;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.math.BigDecimal;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A decimal number as the text has it, and then as the model reads it. Held to a JSON number, a
 * small model copies 1.234,50 as 1.234 or as 123450. Asked for a bare string, it leaves that empty
 * or writes a placeholder, so the copy stands beside the number.
 */
record CopiedAmount() implements CopiedForm {
  private static final String VALUE = "value";

  private static final Pattern MARKS_THAT_JSON_LACKS =
      Pattern.compile("\\d(?:,\\d|['’\\h]\\d{3}\\.\\d|\\.\\d{3}\\.\\d{3})");

  /** The copies cost tokens, and most texts have no number that needs one. */
  static boolean isNeededFor(String text) {
    return MARKS_THAT_JSON_LACKS.matcher(text).find();
  }

  @Override
  public boolean replaces(String type, boolean isDate) {
    return type.equals("number");
  }

  @Override
  public String otherKey() {
    return VALUE;
  }

  @Override
  public ObjectNode schemaFor(ObjectNode original, Source source) {
    return Schemas.objectOf(
        Json.object().<ObjectNode>set(COPY, Schemas.ofType("string")).set(VALUE, original));
  }

  @Override
  public JsonNode read(JsonNode sent, boolean optional, Source source) {
    JsonNode copy = copyIn(sent);
    if (!copy.isTextual()) {
      return sent;
    }
    JsonNode own = sent.has(VALUE) ? sent.path(VALUE) : copy;
    List<BigDecimal> readings = Spellings.amounts(copy.asText(), source);
    if (readings.isEmpty() || (sent.has(VALUE) && !isMiscopy(own, copy.asText(), readings))) {
      return own;
    }
    if (readings.size() > 1) {
      String options = readings.stream().map(BigDecimal::toPlainString).collect(joining(" or "));
      return new Flaw(
              IssueFactory.AMBIGUOUS,
              Json.describe(copy) + " may be " + options + "; give the right one as its value")
          .node();
    }
    BigDecimal amount = readings.get(0);
    return DecimalNode.valueOf(own.decimalValue().signum() < 0 ? amount.abs().negate() : amount);
  }

  /**
   * Whether a number is the first digits of the copy, or all of them with the marks gone wrong. Any
   * other is the model's own doing, such as a sum or a conversion, and stands.
   */
  private static boolean isMiscopy(JsonNode own, String copy, List<BigDecimal> readings) {
    BigDecimal size = own.decimalValue().abs();
    return own.isNumber()
        && readings.stream().noneMatch(reading -> reading.abs().compareTo(size) == 0)
        && copy.replaceAll("\\D", "")
            .replaceFirst("^0+", "")
            .startsWith(size.unscaledValue().toString());
  }

  @Override
  public JsonNode write(JsonNode value, Source source) {
    return value.isNumber()
        ? Json.object().put(COPY, CopiedForm.spellingOf(value, source)).set(VALUE, value)
        : value;
  }
}
