package dev.assay;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.prompt.dialect.Dialects;
import dev.assay.internal.prompt.dialect.Fit;
import dev.assay.internal.schema.OutputSchema;
import dev.assay.internal.schema.PartSchema;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.schema.Trait;
import dev.assay.internal.support.json.Fingerprint;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** The schema that the model is asked to meet, and its form in each dialect. Each is made once. */
final class Goal<T> {
  private record Route(Dialect dialect, Mode mode) {}

  private final OutputSchema<T> target;
  private final boolean mayAbstain;
  private final boolean boundsAsDescriptions;
  private final String abstentionKey;
  private final ObjectNode schema;
  private final String targetFingerprint;
  private final String fingerprint;
  private final boolean hasGroundedFields;
  private final Map<Route, Fit> fits = new ConcurrentHashMap<>();

  Goal(OutputSchema<T> target, boolean mayAbstain, boolean boundsAsDescriptions) {
    this.target = target;
    this.mayAbstain = mayAbstain;
    this.boundsAsDescriptions = boundsAsDescriptions;
    this.abstentionKey = Schemas.unusedName("not_found", target.schema());
    this.schema = mayAbstain ? orAbstention(target.schema(), abstentionKey) : target.schema();
    this.targetFingerprint = Fingerprint.of(target.schema().toString());
    this.hasGroundedFields = target.tree().hasAnywhere(Trait.GROUNDED);
    this.fingerprint = targetFingerprint + mayAbstain + boundsAsDescriptions;
  }

  private static ObjectNode orAbstention(ObjectNode schema, String key) {
    ObjectNode reason = Schemas.describe(Schemas.ofType("string"), "What the document lacks.");
    return Schemas.either(schema, Schemas.objectOf(Json.object().set(key, reason)));
  }

  Goal<T> withTarget(OutputSchema<T> other) {
    return new Goal<>(other, mayAbstain, boundsAsDescriptions);
  }

  Goal<T> withAbstention() {
    return new Goal<>(target, true, boundsAsDescriptions);
  }

  Goal<T> withBoundsAsDescriptions() {
    return new Goal<>(target, mayAbstain, true);
  }

  /**
   * The goal for one part of a long text, which must have some way to say that it holds nothing.
   */
  Goal<JsonNode> forParts() {
    PartSchema part = new PartSchema(target);
    return new Goal<>(part, !part.canBeEmpty(), boundsAsDescriptions);
  }

  boolean mayAbstain() {
    return mayAbstain;
  }

  OutputSchema<T> target() {
    return target;
  }

  boolean hasGroundedFields() {
    return hasGroundedFields;
  }

  /** Names the target's own schema, for traces. */
  String targetFingerprint() {
    return targetFingerprint;
  }

  /** Differs whenever a server could be sent a different schema. */
  String fingerprint() {
    return fingerprint;
  }

  Fit fit(Dialect dialect, Mode mode) {
    return fits.computeIfAbsent(
        new Route(dialect, mode),
        route -> Dialects.fit(schema, dialect, mode, boundsAsDescriptions));
  }

  /** The answer by which the model would say that there is nothing to extract, if it may. */
  Optional<JsonNode> abstention(String reason) {
    return mayAbstain ? Optional.of(Json.object().put(abstentionKey, reason)) : Optional.empty();
  }

  /** The model's reason, if this answer is an abstention. */
  Optional<String> abstentionIn(JsonNode answer) {
    return mayAbstain && answer.size() == 1
        ? Optional.ofNullable(answer.path(abstentionKey).textValue())
        : Optional.empty();
  }
}
