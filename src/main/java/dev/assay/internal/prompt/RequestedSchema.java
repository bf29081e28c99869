package dev.assay.internal.prompt;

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
public final class RequestedSchema<T> {
  private record Route(Dialect dialect, Mode mode) {}

  private final OutputSchema<T> output;
  private final boolean mayAbstain;
  private final boolean boundsAsDescriptions;
  private final String abstentionKey;
  private final ObjectNode schema;
  private final String outputFingerprint;
  private final String fingerprint;
  private final boolean hasGroundedFields;
  private final Map<Route, Fit> fits = new ConcurrentHashMap<>();

  RequestedSchema(OutputSchema<T> output, boolean mayAbstain, boolean boundsAsDescriptions) {
    this.output = output;
    this.mayAbstain = mayAbstain;
    this.boundsAsDescriptions = boundsAsDescriptions;
    this.abstentionKey = Schemas.unusedName("not_found", output.schema());
    this.schema = mayAbstain ? orAbstention(output.schema(), abstentionKey) : output.schema();
    this.outputFingerprint = Fingerprint.of(output.schema().toString());
    this.hasGroundedFields = output.tree().hasAnywhere(Trait.GROUNDED);
    this.fingerprint = outputFingerprint + mayAbstain + boundsAsDescriptions;
  }

  private static ObjectNode orAbstention(ObjectNode schema, String key) {
    ObjectNode reason = Schemas.describe(Schemas.ofType("string"), "What the document lacks.");
    return Schemas.either(schema, Schemas.objectOf(Json.object().set(key, reason)));
  }

  public RequestedSchema<T> withOutput(OutputSchema<T> other) {
    return new RequestedSchema<>(other, mayAbstain, boundsAsDescriptions);
  }

  public RequestedSchema<T> withAbstention() {
    return new RequestedSchema<>(output, true, boundsAsDescriptions);
  }

  public RequestedSchema<T> withBoundsAsDescriptions() {
    return new RequestedSchema<>(output, mayAbstain, true);
  }

  /**
   * The schema for one part of a long text, which must have some way to say that it holds nothing.
   */
  RequestedSchema<JsonNode> forParts() {
    PartSchema part = new PartSchema(output);
    return new RequestedSchema<>(part, !part.canBeEmpty(), boundsAsDescriptions);
  }

  public boolean mayAbstain() {
    return mayAbstain;
  }

  public boolean boundsAsDescriptions() {
    return boundsAsDescriptions;
  }

  public OutputSchema<T> output() {
    return output;
  }

  public boolean hasGroundedFields() {
    return hasGroundedFields;
  }

  /** Names the output schema alone, for traces. */
  public String outputFingerprint() {
    return outputFingerprint;
  }

  /** Differs whenever a server could be sent a different schema. */
  public String fingerprint() {
    return fingerprint;
  }

  public Fit fit(Dialect dialect, Mode mode) {
    return fits.computeIfAbsent(
        new Route(dialect, mode),
        route -> Dialects.fit(schema, dialect, mode, boundsAsDescriptions));
  }

  /** The answer by which the model would say that there is nothing to extract, if it may. */
  public Optional<JsonNode> abstention(String reason) {
    return mayAbstain ? Optional.of(Json.object().put(abstentionKey, reason)) : Optional.empty();
  }

  /** The model's reason, if this answer is an abstention. */
  public Optional<String> abstentionIn(JsonNode answer) {
    return mayAbstain && answer.size() == 1
        ? Optional.ofNullable(answer.path(abstentionKey).textValue())
        : Optional.empty();
  }
}
