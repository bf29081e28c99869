package dev.assay.internal.engine.written;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.DateOrder;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.evidence.Spellings;
import dev.assay.internal.prompt.SystemPrompt;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Flaw;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A date as the text has it, and the model's word on the order of its figures. Held to the ISO
 * form, a small model copies 25/03/2018 as 2503-03-25.
 */
record CopiedDate(@Nullable DateOrder statedOrder, boolean hasAttachments) implements CopiedForm {
  /** Worded as a sentence, so that a small model completes it from the user's instructions. */
  private static final String ORDER = "datesAreWritten";

  private static final String MONTH_AND_DAY = "-(0[1-9]|1[0-2])-(0[1-9]|[12][0-9]|3[01])$";
  private static final Pattern ISO = Pattern.compile("^[0-9]{4}" + MONTH_AND_DAY);

  /** Beside the text's own dates, a year such as 0404 is only ever a copy gone astray. */
  private static final String USUAL_ISO = "^(1[6-9]|2[01])[0-9]{2}" + MONTH_AND_DAY;

  private static final int MOST_SPELLINGS = 60;

  @Override
  public boolean replaces(String type, boolean isDate) {
    return type.equals("string") && isDate;
  }

  @Override
  public String otherKey() {
    return ORDER;
  }

  @Override
  public ObjectNode schemaFor(ObjectNode original, Source source) {
    ObjectNode order = Schemas.ofType("string");
    Stream.of(DateOrder.values()).map(SystemPrompt::inWords).forEach(order.putArray("enum")::add);
    return Schemas.objectOf(
        Json.object().<ObjectNode>set(COPY, copiesFrom(source, Stream::of)).set(ORDER, order));
  }

  /**
   * What else a field that may be null takes: a model that wants to start on a quote, and may only
   * open a brace or write null, writes null. An ambiguous date carries its order after it.
   */
  ObjectNode withoutBraces(Source source) {
    return copiesFrom(
        source,
        date ->
            Spellings.days(date, statedOrder, source, null).size() < 2
                ? Stream.of(date)
                : Stream.of(DateOrder.values())
                    .map(order -> date + " (" + SystemPrompt.inWords(order) + ")"));
  }

  /**
   * Left free, a small model may copy a time or a street. The ISO form stays open for a date that
   * has to be worked out, or that is spelt in a way which is not known here.
   */
  private ObjectNode copiesFrom(Source source, Function<String, Stream<String>> wordings) {
    List<String> spellings = Spellings.ofDays(source);
    if (hasAttachments || spellings.size() > MOST_SPELLINGS) {
      return Schemas.ofType("string");
    }
    if (spellings.isEmpty()) {
      return Schemas.ofType("string").put("pattern", ISO.pattern());
    }
    ObjectNode written = Schemas.ofType("string");
    spellings.stream().flatMap(wordings).forEach(written.putArray("enum")::add);
    return Schemas.unionOf(List.of(written, Schemas.ofType("string").put("pattern", USUAL_ISO)));
  }

  @Override
  public JsonNode read(JsonNode sent, boolean optional, Source source) {
    JsonNode copy = copyIn(sent);
    if (!copy.isTextual() || ISO.matcher(copy.asText()).matches()) {
      return copy;
    }
    if (optional && copy.asText().isBlank()) {
      return MissingNode.getInstance();
    }
    DateOrder modelsOrder =
        Stream.of(DateOrder.values())
            .filter(order -> sent.toString().contains(SystemPrompt.inWords(order)))
            .findFirst()
            .orElse(null);
    List<LocalDate> days = Spellings.days(copy.asText(), statedOrder, source, modelsOrder);
    if (days.size() == 1) {
      return TextNode.valueOf(days.get(0).toString());
    }
    if (days.isEmpty() && optional && source.placesOf(copy).isEmpty()) {
      // An invention, which grounding may drop.
      return copy;
    }
    // As a flaw it is no value, so no narrowed question offers another date in its place.
    return (days.isEmpty() ? unreadable(copy) : ambiguous(copy, days)).node();
  }

  private static Flaw unreadable(JsonNode copy) {
    return new Flaw(
        IssueFactory.INVALID_VALUE,
        Json.describe(copy) + " is not a whole date; write the date as YYYY-MM-DD");
  }

  private static Flaw ambiguous(JsonNode copy, List<LocalDate> days) {
    return new Flaw(
        IssueFactory.AMBIGUOUS,
        Json.describe(copy)
            + days.stream()
                .limit(DateOrder.values().length)
                .map(LocalDate::toString)
                .collect(joining(" or ", " may be ", "; write the right one as YYYY-MM-DD")));
  }

  @Override
  public JsonNode write(JsonNode value, Source source) {
    if (!ISO.matcher(value.asText()).matches()) {
      return value;
    }
    String copy = CopiedForm.spellingOf(value, source);
    DateOrder order = Spellings.orderOf(copy, LocalDate.parse(value.asText()), statedOrder);
    return Json.object().put(COPY, copy).put(ORDER, SystemPrompt.inWords(order));
  }
}
