package dev.assay.internal.schema.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import com.networknt.schema.Error;
import com.networknt.schema.ExecutionConfig;
import com.networknt.schema.ExecutionContext;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaContext;
import com.networknt.schema.SchemaException;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.keyword.Keyword;
import com.networknt.schema.keyword.KeywordValidator;
import com.networknt.schema.path.NodePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One run of the validator. Left alone, it reports every branch of a union, and takes time that is
 * exponential in the depth of a recursive one.
 */
@SuppressWarnings("JavaLangClash") // the validator's name for what it reports is Error
final class SchemaEvaluation extends ExecutionContext {
  private static final long BASE_STEPS = 200_000;
  private static final long STEPS_PER_VALUE = 2_000;

  private final Set<JsonNode> watchedReferences;
  private final IdentityHashMap<JsonNode, Map<Visit, List<Error>>> outcomes =
      new IdentityHashMap<>();
  private long stepsLeft;

  private record Visit(JsonNode reference, NodePath place) {}

  /** The check would take too long. The validator passes this type on without logging it. */
  static final class GivenUp extends SchemaException {
    private static final long serialVersionUID = 1L;

    private final String reason;

    GivenUp(String reason) {
      super(reason);
      this.reason = reason;
    }

    String reason() {
      return reason;
    }
  }

  SchemaEvaluation(ExecutionConfig config, JsonNode json, Set<JsonNode> watchedReferences) {
    super(config);
    this.watchedReferences = watchedReferences;
    this.stepsLeft = BASE_STEPS + STEPS_PER_VALUE * count(json);
  }

  private static long count(JsonNode json) {
    long count = 1;
    for (JsonNode child : json) {
      count += count(child);
    }
    return count;
  }

  /** Routes unions and references through the evaluation that meets them. */
  static void intercept(Map<String, Keyword> keywords) {
    for (String name : List.of("anyOf", "oneOf", "$ref")) {
      keywords.computeIfPresent(name, (unused, keyword) -> new Intercepted(keyword));
    }
  }

  @Override
  public void evaluationPathAddLast(String step) {
    if (--stepsLeft < 0) {
      throw new GivenUp("the JSON is too costly to check against the schema");
    }
    super.evaluationPathAddLast(step);
  }

  private List<Error> errorsOf(Runnable check) {
    List<Error> outer = getErrors();
    setErrors(new ArrayList<>());
    try {
      check.run();
      return getErrors();
    } finally {
      setErrors(outer);
    }
  }

  private List<Error> errorsOfReference(
      JsonNode reference, JsonNode value, NodePath place, Runnable check) {
    if (watchedReferences.contains(reference)) {
      // Each visit leaves annotations, all of which the next one has to search.
      stepsLeft -= getAnnotations().asMap().getOrDefault(place, List.of()).size();
      return errorsOf(check);
    }
    Map<Visit, List<Error>> known = outcomes.computeIfAbsent(value, unused -> new HashMap<>());
    List<Error> errors = known.get(new Visit(reference, place));
    if (errors == null) {
      errors = errorsOf(check);
      known.put(new Visit(reference, place), errors);
      return errors;
    }
    stepsLeft -= errors.size();
    return errors.stream().map(this::metAgain).toList();
  }

  private Error metAgain(Error error) {
    return Error.builder()
        .keyword(error.getKeyword())
        .evaluationPath(getEvaluationPath())
        .instanceLocation(error.getInstanceLocation())
        .instanceNode(error.getInstanceNode())
        .schemaNode(error.getSchemaNode())
        .arguments(error.getArguments())
        .messageSupplier(error::getMessage)
        .build();
  }

  private record Intercepted(Keyword keyword) implements Keyword {
    @Override
    public String getValue() {
      return keyword.getValue();
    }

    @Override
    public KeywordValidator newValidator(
        SchemaLocation location, JsonNode rule, Schema parent, SchemaContext context)
        throws Exception {
      return new Interceptor(keyword.newValidator(location, rule, parent, context), rule);
    }
  }

  private record Interceptor(KeywordValidator validator, JsonNode rule)
      implements KeywordValidator {
    @Override
    public void validate(ExecutionContext context, JsonNode value, JsonNode root, NodePath place) {
      SchemaEvaluation evaluation = (SchemaEvaluation) context;
      Runnable check = () -> validator.validate(context, value, root, place);
      List<Error> errors =
          getKeyword().equals("$ref")
              ? evaluation.errorsOfReference(rule, value, place, check)
              : new Branches(context.getEvaluationPath(), place)
                  .explain(evaluation.errorsOf(check));
      errors.forEach(context::addError);
    }

    @Override
    public String getKeyword() {
      return validator.getKeyword();
    }

    @Override
    public SchemaLocation getSchemaLocation() {
      return validator.getSchemaLocation();
    }
  }
}
