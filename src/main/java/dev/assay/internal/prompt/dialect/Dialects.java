package dev.assay.internal.prompt.dialect;

import static dev.assay.internal.prompt.dialect.Subset.Trait.ALL_REQUIRED;
import static dev.assay.internal.prompt.dialect.Subset.Trait.ANY_VALUE;
import static dev.assay.internal.prompt.dialect.Subset.Trait.ANY_VALUE_BY_TYPE;
import static dev.assay.internal.prompt.dialect.Subset.Trait.EXTRA_KEYS;
import static dev.assay.internal.prompt.dialect.Subset.Trait.INTEGER_BOUNDS_ONLY;
import static dev.assay.internal.prompt.dialect.Subset.Trait.LENGTHS_ALONE;
import static dev.assay.internal.prompt.dialect.Subset.Trait.MAPS;
import static dev.assay.internal.prompt.dialect.Subset.Trait.NO_BOOLEAN_ENUM;
import static dev.assay.internal.prompt.dialect.Subset.Trait.NO_REF_PROPERTY;
import static dev.assay.internal.prompt.dialect.Subset.Trait.NULLABLE_REQUIRED;
import static dev.assay.internal.prompt.dialect.Subset.Trait.NULL_IN_TYPE;
import static dev.assay.internal.prompt.dialect.Subset.Trait.OPTIONAL_CYCLES;
import static dev.assay.internal.prompt.dialect.Subset.Trait.ORDERING;
import static dev.assay.internal.prompt.dialect.Subset.Trait.RECURSION;
import static dev.assay.internal.prompt.dialect.Subset.Trait.REQUIRED_FIRST;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;

/** What each dialect takes, and the one way in which a schema is fitted to it. */
public final class Dialects {
  private static final String NUMBER_BOUNDS = "minimum maximum exclusiveMinimum exclusiveMaximum";
  private static final String OPENAI_FORMATS =
      "date-time time date duration email hostname ipv4 ipv6 uuid";
  private static final String GRAMMAR_FORMATS = "date-time time date uuid";

  /** A grammar spells each repetition out, and fails at about 2,000. */
  private static final int GRAMMAR_COUNT = 256;

  private static final Subset OPENAI_SHAPE =
      Subset.of(ALL_REQUIRED, RECURSION)
          .limit(Limit.PROPERTIES, 5_000)
          .limit(Limit.DEPTH, 10)
          .limit(Limit.ENUM_VALUES, 1_000)
          .limit(Limit.CHARACTERS, 120_000)
          .limit(Limit.LONG_ENUM_CHARACTERS, 15_000);

  private static final Subset OPENAI =
      OPENAI_SHAPE
          .with(NULL_IN_TYPE)
          .keywords(NUMBER_BOUNDS + " multipleOf minItems maxItems")
          .formats(OPENAI_FORMATS)
          .patterns(PatternSyntax.REGULAR);

  private static final Subset AZURE =
      OPENAI_SHAPE.with(NULL_IN_TYPE).limit(Limit.PROPERTIES, 100).limit(Limit.DEPTH, 5);

  /**
   * Anthropic documents simple patterns, but its own SDKs send none. It refuses a schema that
   * reaches its stated limits of 24 and 16.
   */
  private static final Subset ANTHROPIC =
      Subset.of(NULLABLE_REQUIRED, REQUIRED_FIRST)
          .keywords("minItems")
          .countsUpTo(1)
          .formats(OPENAI_FORMATS + " uri")
          .limit(Limit.OPTIONAL_PROPERTIES, 23)
          .limit(Limit.UNIONS, 15);

  /** Gemini enforces {@code maxItems} too, but that soon uses up its budget for complexity. */
  private static final Subset GEMINI =
      Subset.of(RECURSION, OPTIONAL_CYCLES, MAPS, EXTRA_KEYS, ANY_VALUE, ORDERING, NO_BOOLEAN_ENUM)
          .keywords("minimum maximum minItems")
          .countsUpTo(16)
          .formats("date-time time date");

  private static final Subset LOCAL =
      grammar(Subset.of(NULLABLE_REQUIRED, RECURSION, MAPS, ANY_VALUE_BY_TYPE, LENGTHS_ALONE))
          .keywords("minLength maxLength")
          .limit(Limit.DEPTH, 32);

  private static final Subset PORTABLE = grammar(OPENAI_SHAPE);

  private static final Subset HOSTED_TOOL =
      Subset.of(RECURSION, MAPS, EXTRA_KEYS, ANY_VALUE)
          .keywords(NUMBER_BOUNDS + " multipleOf minLength maxLength minItems maxItems uniqueItems")
          .keywords("minProperties maxProperties propertyNames")
          .formats(OPENAI_FORMATS + " uri")
          .patterns(PatternSyntax.ANY);

  /**
   * Ollama drops a tool's rules, and its {@code $ref} and {@code additionalProperties} too, so the
   * model would not learn what a recursive property or a map holds.
   */
  private static final Subset LOCAL_TOOL =
      Subset.of(ANY_VALUE_BY_TYPE, NO_REF_PROPERTY).limit(Limit.DEPTH, 32);

  private Dialects() {}

  private static Subset grammar(Subset shape) {
    return shape
        .with(INTEGER_BOUNDS_ONLY)
        .with(NO_REF_PROPERTY)
        .keywords("minimum maximum minItems maxItems")
        .countsUpTo(GRAMMAR_COUNT)
        .formats(GRAMMAR_FORMATS)
        .patterns(PatternSyntax.PLAIN);
  }

  private static Subset subset(Dialect dialect, boolean strict) {
    return switch (dialect) {
      case STANDARD -> HOSTED_TOOL;
      case OPENAI -> strict ? OPENAI : HOSTED_TOOL;
      case AZURE -> strict ? AZURE : HOSTED_TOOL;
      case ANTHROPIC -> strict ? ANTHROPIC : HOSTED_TOOL;
      case GEMINI -> GEMINI;
      case LOCAL -> strict ? LOCAL : LOCAL_TOOL;
      case PORTABLE -> strict ? PORTABLE : LOCAL_TOOL;
    };
  }

  /** False if a server that enforces this fitted schema could not have sent the reply. */
  public static boolean admits(ObjectNode fitted, JsonNode reply) {
    return new Admission(fitted).admits(reply, fitted);
  }

  /**
   * Fits a schema of any draft, whose references are JSON pointers, to a mode of a server. {@link
   * Mode#JSON_MODE} and {@link Mode#PROMPTED} always fit.
   *
   * @param boundsAsDescriptions whether number bounds, lengths, counts and patterns are only put in
   *     words, so that no server bends a value to meet them
   */
  public static Fit fit(
      ObjectNode schema, Dialect dialect, Mode mode, boolean boundsAsDescriptions) {
    boolean enforced = mode == Mode.STRICT_SCHEMA || mode == Mode.TOOL_CALL;
    if (!enforced || (dialect == Dialect.STANDARD && !boundsAsDescriptions)) {
      return new Fit.Fits(Verbatim.of(schema, mode));
    }
    Subset subset = subset(dialect, mode == Mode.STRICT_SCHEMA);
    try {
      return new Fit.Fits(
          Reshaper.reshape(schema, boundsAsDescriptions ? subset.withoutBounds() : subset));
    } catch (DoesNotFit e) {
      return e.unfit();
    }
  }
}
