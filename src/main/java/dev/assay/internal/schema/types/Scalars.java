package dev.assay.internal.schema.types;

import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.fasterxml.jackson.module.jsonSchema.JsonSchema;
import com.fasterxml.jackson.module.jsonSchema.JsonSchemaGenerator;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.schema.Trait;
import dev.assay.internal.schema.shape.Scalar;
import dev.assay.internal.support.json.Json;
import java.lang.invoke.MethodType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.MonthDay;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.Period;
import java.time.Year;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Currency;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The JDK's types that are one JSON value, each parsed strictly. */
final class Scalars {
  private static final String DATE = "[0-9]{4}-[0-9]{2}-[0-9]{2}";
  private static final String TIME = "[0-9]{2}:[0-9]{2}(:[0-9]{2}([.][0-9]{1,9})?)?";
  private static final String OFFSET = "(Z|[+-][0-9]{2}:[0-9]{2})";
  private static final String ANY = "(?s).*";

  /**
   * How to read a type.
   *
   * @param corrections what replaces the account that Jackson's schema module gives of the type
   */
  private record Leaf(
      String wanted,
      Function<JsonNode, @Nullable Object> parser,
      Function<Object, JsonNode> writer,
      UnaryOperator<ObjectNode> corrections) {}

  private static final Map<Class<?>, Leaf> LEAVES = new HashMap<>();

  /** The types whose notation cannot be recognised in a source. */
  private static final Set<Class<?>> REWORDED =
      Set.of(
          Duration.class,
          Period.class,
          LocalTime.class,
          OffsetTime.class,
          ZoneOffset.class,
          ZoneId.class,
          Locale.class);

  static {
    plain(String.class, "a string", JsonNode::textValue);
    plain(Boolean.class, "true or false", JsonNode::booleanValue);
    plain(BigDecimal.class, "a number", JsonNode::decimalValue);
    plain(BigInteger.class, "a whole number", JsonNode::bigIntegerValue);
    plain(Double.class, "a number", json -> inRange(json, json.doubleValue()));
    plain(Float.class, "a number", json -> inRange(json, json.floatValue()));
    whole(Long.class, Long.MIN_VALUE, Long.MAX_VALUE, BigDecimal::longValueExact);
    whole(Integer.class, Integer.MIN_VALUE, Integer.MAX_VALUE, BigDecimal::intValueExact);
    whole(Short.class, Short.MIN_VALUE, Short.MAX_VALUE, BigDecimal::shortValueExact);
    whole(Byte.class, Byte.MIN_VALUE, Byte.MAX_VALUE, BigDecimal::byteValueExact);
    LEAVES.put(
        Year.class,
        new Leaf(
            "a year such as 2026",
            json -> Year.of(json.decimalValue().intValueExact()),
            year -> IntNode.valueOf(((Year) year).getValue()),
            schema -> Schemas.describe(Schemas.ofType("integer"), "A year.")));
    LEAVES.put(
        Character.class,
        text(
            "one character",
            "[^\\x{10000}-\\x{10FFFF}]",
            text -> text.charAt(0),
            Object::toString,
            schema -> schema.put("minLength", 1).put("maxLength", 1)));

    formatted(LocalDate.class, "date", "a date such as 2026-03-04", DATE, LocalDate::parse);
    formatted(Duration.class, "duration", "a duration such as PT1H30M", ANY, Duration::parse);
    formatted(Period.class, "duration", "a period such as P1Y2M3D", ANY, Period::parse);
    formatted(
        URI.class,
        "uri",
        "an absolute URI such as https://example.com/a",
        "(?s)[A-Za-z][A-Za-z0-9+.-]*:.*",
        URI::create);
    formatted(
        UUID.class,
        "uuid",
        "a UUID",
        "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}",
        UUID::fromString);
    String moment = "a date and time with an offset, such as 2026-03-04T10:15:30Z";
    formatted(
        Instant.class,
        "date-time",
        moment,
        DATE + ".*",
        text -> OffsetDateTime.parse(text).toInstant());
    LEAVES.put(
        OffsetDateTime.class,
        text(
            moment,
            DATE + ".*",
            OffsetDateTime::parse,
            time -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format((OffsetDateTime) time),
            schema -> schema));

    // The formats date-time and time would make the model invent an offset, or a day.
    patterned(
        LocalDateTime.class,
        "a date and time such as 2026-03-04T10:15:30",
        DATE + "T" + TIME,
        LocalDateTime::parse);
    patterned(LocalTime.class, "a time such as 10:15:30", TIME, LocalTime::parse);
    patterned(
        OffsetTime.class,
        "a time with an offset, such as 10:15:30+01:00",
        TIME + OFFSET,
        OffsetTime::parse);
    patterned(
        ZonedDateTime.class,
        "a date and time with an offset and perhaps a zone, such as"
            + " 2026-03-04T10:15:30+01:00[Europe/Paris]",
        DATE + "T" + TIME + OFFSET + "(\\[[A-Za-z0-9/_+:-]+\\])?",
        ZonedDateTime::parse);
    patterned(YearMonth.class, "a month such as 2026-03", "[0-9]{4}-[0-9]{2}", YearMonth::parse);
    patterned(
        MonthDay.class,
        "a day of the year such as --03-04",
        "--[0-9]{2}-[0-9]{2}",
        MonthDay::parse);
    patterned(ZoneOffset.class, "an offset such as +01:00", OFFSET, ZoneOffset::of);
    patterned(
        Currency.class, "an ISO 4217 currency code such as EUR", "[A-Z]{3}", Currency::getInstance);
    described(ZoneId.class, "a time zone such as Europe/Paris", ANY, ZoneId::of, Object::toString);
    described(
        Locale.class,
        "a language tag such as en-GB",
        "[A-Za-z]{2,3}(-.+)?",
        tag -> new Locale.Builder().setLanguageTag(tag).build(),
        locale -> ((Locale) locale).toLanguageTag());
  }

  private Scalars() {}

  /** The shape of the type, if it is one of these. */
  static @Nullable Scalar of(Class<?> type, ObjectMapper mapper) {
    Class<?> boxed = MethodType.methodType(type).wrap().returnType();
    Leaf leaf = LEAVES.get(boxed);
    return leaf == null
        ? null
        : new Scalar(
            leaf.corrections().apply(describe(boxed, mapper)),
            leaf.wanted(),
            leaf.parser(),
            leaf.writer(),
            traitsOf(boxed));
  }

  private static Set<Trait> traitsOf(Class<?> type) {
    if (type == YearMonth.class || type == MonthDay.class) {
      return Set.of(Trait.PARTIAL_DATE);
    }
    if (type == Currency.class) {
      return Set.of(Trait.CURRENCY);
    }
    return REWORDED.contains(type) ? Set.of(Trait.REWORDED) : Set.of();
  }

  /** The type and format by Jackson's account. The rest of what it says is draft 3. */
  private static ObjectNode describe(Class<?> type, ObjectMapper mapper) {
    try {
      JsonSchema described = new JsonSchemaGenerator(mapper).generateSchema(type);
      // Jackson's own name for the type is lower-cased in the default locale: "strıng" in Turkish.
      ObjectNode schema = Schemas.ofType(described.getType().name().toLowerCase(Locale.ROOT));
      var format = described.isStringSchema() ? described.asStringSchema().getFormat() : null;
      return format == null ? schema : schema.put("format", format.toString());
    } catch (JsonMappingException e) {
      throw new IllegalStateException("Jackson cannot describe " + type, e);
    }
  }

  private static void plain(
      Class<?> type, String wanted, Function<JsonNode, @Nullable Object> parser) {
    LEAVES.put(type, new Leaf(wanted, parser, Scalars::literal, schema -> schema));
  }

  private static JsonNode literal(Object value) {
    return Json.tree(value instanceof Number number ? new BigDecimal(number.toString()) : value);
  }

  /** Too large a number would become infinity, and too small a one zero. */
  private static Number inRange(JsonNode json, Number rounded) {
    if (Double.isInfinite(rounded.doubleValue())
        || (rounded.doubleValue() == 0 && json.decimalValue().signum() != 0)) {
      throw new Scalar.OutOfRange(
          "a number within the range of a "
              + rounded.getClass().getSimpleName().toLowerCase(Locale.ROOT));
    }
    return rounded;
  }

  /** Only a range that real values might leave is worth a place in the schema. */
  private static void whole(Class<?> type, long min, long max, Function<BigDecimal, Object> exact) {
    Function<JsonNode, @Nullable Object> parser =
        json -> {
          if (!json.canConvertToLong() || json.longValue() < min || json.longValue() > max) {
            throw new Scalar.OutOfRange("a whole number from " + min + " to " + max);
          }
          return exact.apply(json.decimalValue());
        };
    LEAVES.put(
        type,
        new Leaf(
            "a whole number",
            parser,
            Scalars::literal,
            schema ->
                max <= Short.MAX_VALUE ? schema.put("minimum", min).put("maximum", max) : schema));
  }

  private static void formatted(
      Class<?> type, String format, String wanted, String syntax, Function<String, Object> parser) {
    LEAVES.put(
        type,
        text(
            wanted,
            syntax,
            parser,
            Object::toString,
            schema ->
                format.equals("duration")
                    ? Schemas.ofType("string").put("format", format)
                    : schema.put("format", format)));
  }

  private static void patterned(
      Class<?> type, String wanted, String syntax, Function<String, Object> parser) {
    LEAVES.put(
        type,
        text(
            wanted,
            syntax,
            parser,
            Object::toString,
            schema -> inWords(wanted).put("pattern", "^(" + syntax + ")$")));
  }

  private static void described(
      Class<?> type,
      String wanted,
      String syntax,
      Function<String, Object> parser,
      Function<Object, String> printer) {
    LEAVES.put(type, text(wanted, syntax, parser, printer, schema -> inWords(wanted)));
  }

  private static ObjectNode inWords(String wanted) {
    return Schemas.describe(Schemas.ofType("string"), "A" + wanted.substring(1) + ".");
  }

  private static Leaf text(
      String wanted,
      String syntax,
      Function<String, Object> parser,
      Function<Object, String> printer,
      UnaryOperator<ObjectNode> corrections) {
    Predicate<String> wellFormed = Pattern.compile(syntax).asMatchPredicate();
    return new Leaf(
        wanted,
        json -> wellFormed.test(json.textValue()) ? parser.apply(json.textValue()) : null,
        value -> TextNode.valueOf(printer.apply(value)),
        corrections);
  }
}
