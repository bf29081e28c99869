package dev.assay.internal.schema.runtime;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.IntNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.Error;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SchemaRegistryConfig;
import com.networknt.schema.Specification;
import com.networknt.schema.SpecificationVersion;
import com.networknt.schema.dialect.Dialect;
import com.networknt.schema.keyword.AnnotationKeyword;
import com.networknt.schema.path.NodePath;
import com.networknt.schema.path.PathType;
import com.networknt.schema.regex.RegularExpression;
import dev.assay.internal.schema.BoundedMatch;
import dev.assay.internal.schema.RuleFailure;
import dev.assay.internal.schema.SchemaPattern;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A schema compiled by networknt's validator, which is loaded through this class alone. */
@SuppressWarnings("JavaLangClash") // the validator's name for what it reports is Error
final class Validation {
  /** Keywords that check something in one draft or another, by their names in lower case. */
  private static final Set<String> ASSERTIONS =
      Stream.of(
              "type enum const format pattern required properties items prefixItems contains not if"
                  + " allOf anyOf oneOf minimum maximum minLength maxLength minItems maxItems"
                  + " uniqueItems additionalProperties propertyNames dependencies dependentRequired"
                  + " dependentSchemas unevaluatedProperties unevaluatedItems nullable")
          .flatMap(words -> Stream.of(words.toLowerCase(Locale.ROOT).split(" ")))
          .collect(Collectors.toUnmodifiableSet());

  private final Schema schema;
  private final Set<JsonNode> watchedReferences;
  private final List<String> warnings = new ArrayList<>();

  Validation(SchemaDocument document) {
    Dialect standard =
        Specification.getDialect(SpecificationVersion.valueOf(document.draft().name()));
    checkAgainstMetaSchema(document, standard);
    document.schemas().forEach((pointer, part) -> warnOfUncheckedRules(part, pointer, standard));
    watchedReferences = document.watchedReferences();

    JsonNode plain = RuntimeSchema.comparable(document.root(), "", Map.of());
    document.schemas().keySet().forEach(at -> simplify((ObjectNode) plain.at(at)));
    Dialect dialect =
        Dialect.builder(standard)
            // A vocabulary would put its own keywords back in place of the intercepted ones.
            .vocabularies(Map::clear)
            .keywords(keywords -> keywords.putAll(standard.getKeywords()))
            .keywords(SchemaEvaluation::intercept)
            .unknownKeywordFactory((keyword, context) -> new AnnotationKeyword(keyword))
            .build();
    try {
      schema = registry(dialect, true).getSchema(plain);
    } catch (SchemaException e) {
      throw new IllegalArgumentException("The schema cannot be used: " + e.getMessage(), e);
    }
  }

  /** Takes out addresses, and caps sizes, since the validator misreads one beyond an int. */
  private static void simplify(ObjectNode part) {
    part.remove(List.of("$schema", "$id", "id"));
    for (Map.Entry<String, JsonNode> entry : part.properties()) {
      if (entry.getKey().matches("(min|max)(Length|Items|Properties|Contains)")
          && entry.getValue().isNumber()
          && !entry.getValue().canConvertToInt()) {
        entry.setValue(IntNode.valueOf(Integer.MAX_VALUE));
      }
    }
  }

  private static SchemaRegistry registry(Dialect dialect, boolean assertsFormats) {
    SchemaRegistryConfig config =
        SchemaRegistryConfig.builder()
            .locale(Locale.ENGLISH)
            .pathType(PathType.JSON_POINTER)
            .formatAssertionsEnabled(assertsFormats)
            .regularExpressionFactory(Validation::bounded)
            .build();
    return SchemaRegistry.withDefaultDialect(
        dialect,
        builder ->
            builder
                .schemaRegistryConfig(config)
                .schemaLoader(loader -> loader.fetchRemoteResources(false)));
  }

  private static RegularExpression bounded(String expression) {
    SchemaPattern pattern = SchemaPattern.of(expression);
    return text -> {
      try {
        return pattern.isFoundIn(text);
      } catch (BoundedMatch.TooCostly e) {
        throw new SchemaEvaluation.GivenUp(String.valueOf(e.getMessage()));
      }
    };
  }

  /** A malformed keyword would be skipped in silence. The meta-schemas come with the validator. */
  private static void checkAgainstMetaSchema(SchemaDocument document, Dialect dialect) {
    Schema meta = registry(dialect, false).getSchema(SchemaLocation.of(document.draft().id()));
    List<Map.Entry<String, ObjectNode>> innermostFirst =
        new ArrayList<>(document.schemas().entrySet());
    Collections.reverse(innermostFirst);
    for (Map.Entry<String, ObjectNode> part : innermostFirst) {
      for (Error error : meta.validate(part.getValue())) {
        NodePath place = error.getInstanceLocation();
        if (!isHarmless(error)) {
          String keyword =
              place.getNameCount() == 0 ? "exclusiveMinimum or exclusiveMaximum" : place.getName(0);
          throw SchemaDocument.refusal(
              keyword,
              part.getKey(),
              "is not valid in " + document.draft().id() + ": " + error.getMessage());
        }
      }
    }
  }

  /** Draft 4 forbids an empty {@code required}, and all drafts a repeated name, to no effect. */
  private static boolean isHarmless(Error error) {
    return error.getKeyword().equals("uniqueItems")
        || (error.getKeyword().equals("minItems")
            && error.getInstanceLocation().toString().endsWith("/required"));
  }

  private void warnOfUncheckedRules(ObjectNode part, String pointer, Dialect dialect) {
    for (Map.Entry<String, JsonNode> entry : part.properties()) {
      String keyword = entry.getKey();
      if (ASSERTIONS.contains(keyword.toLowerCase(Locale.ROOT))
          && !dialect.getKeywords().containsKey(keyword)) {
        warnings.add(
            Json.quote(keyword)
                + " at #"
                + pointer
                + " is no keyword of this draft, so it is not checked");
      }
    }
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }

  List<Violation> check(JsonNode json) {
    SchemaEvaluation evaluation =
        new SchemaEvaluation(
            schema.createExecutionContext().getExecutionConfig(), json, watchedReferences);
    try {
      schema.validate(evaluation, json);
      return evaluation.getErrors().stream().map(Validation::violation).toList();
    } catch (SchemaEvaluation.GivenUp e) {
      return List.of(Violation.tooCostly(e.reason()));
    } catch (StackOverflowError e) {
      return List.of(Violation.tooCostly("the JSON is too deep or too long to check"));
    } catch (RuntimeException e) {
      throw new RuleFailure("The JSON Schema validator failed", e);
    }
  }

  private static Violation violation(Error error) {
    Object[] arguments = requireNonNullElse(error.getArguments(), new Object[0]);
    return new Violation(
        error.getInstanceLocation().toString(),
        error.getKeyword(),
        requireNonNullElse(error.getSchemaNode(), MissingNode.getInstance()),
        requireNonNullElse(error.getInstanceNode(), MissingNode.getInstance()),
        arguments.length == 0 ? "" : String.valueOf(arguments[0]),
        error.getMessage());
  }
}
