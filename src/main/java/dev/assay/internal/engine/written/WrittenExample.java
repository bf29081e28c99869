package dev.assay.internal.engine.written;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.schema.Content;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.support.json.Json;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Writes the answer to an example's text in the forms that a model is asked for. */
record WrittenExample(List<CopiedForm> forms, Source source) {
  JsonNode of(JsonNode value, SchemaTree place) {
    SchemaTree taken = place.takenBy(value);
    if (value.isArray()) {
      return Json.array()
          .addAll(Json.elements(value).map(element -> of(element, taken.element())).toList());
    }
    if (!value.isObject()) {
      return formOf(taken).map(form -> form.write(value, source)).orElse(value);
    }
    ObjectNode object = Json.object();
    Set<String> keys = new LinkedHashSet<>();
    value.fieldNames().forEachRemaining(keys::add);
    keys.addAll(taken.propertyNames());
    for (String key : keys) {
      JsonNode member =
          WordedChoice.of(taken.member(key), !taken.requires(key))
              .filter(choice -> taken.declares(key))
              .map(choice -> choice.write(value.path(key), source))
              .orElseGet(() -> of(value.path(key), taken.member(key)));
      if (!member.isMissingNode()) {
        object.set(key, member);
      }
    }
    return object;
  }

  /** The form of a value, unless some other thing may stand in the same place. */
  private Optional<CopiedForm> formOf(SchemaTree taken) {
    List<Optional<CopiedForm>> all =
        taken.branches().stream()
            .filter(branch -> !branch.types().isEmpty())
            .map(this::formOf)
            .toList();
    return all.isEmpty() || all.contains(Optional.empty()) ? Optional.empty() : all.get(0);
  }

  private Optional<CopiedForm> formOf(SchemaTree.Branch branch) {
    return branch.content() instanceof Content.Scalar scalar && scalar.choices().isEmpty()
        ? CopiedForm.among(forms, branch.types(), scalar.notation() == Content.Notation.DATE)
        : Optional.empty();
  }
}
