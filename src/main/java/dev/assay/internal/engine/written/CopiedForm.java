package dev.assay.internal.engine.written;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Span;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.evidence.Spellings;
import java.util.List;
import java.util.Optional;

/** How one kind of value is asked for: an object of a copy from the text, and one more property. */
sealed interface CopiedForm extends ValueForm permits CopiedDate, CopiedAmount {
  String COPY = Spellings.KEY;

  /** The one that stands in for values of these JSON types. */
  static Optional<CopiedForm> among(List<CopiedForm> forms, List<String> types, boolean isDate) {
    List<String> named = types.stream().filter(type -> !type.equals("null")).toList();
    return forms.stream()
        .filter(form -> named.size() == 1 && form.replaces(named.get(0), isDate))
        .findFirst();
  }

  /** Whether it stands in for values of this JSON type. */
  boolean replaces(String type, boolean isDate);

  String otherKey();

  ObjectNode schemaFor(ObjectNode original, Source source);

  /** The copy if it came in such an object, and otherwise what was sent. */
  default JsonNode copyIn(JsonNode sent) {
    boolean isForm = sent.path(COPY).isTextual() && sent.size() == (sent.has(otherKey()) ? 2 : 1);
    return isForm ? sent.path(COPY) : sent;
  }

  static String spellingOf(JsonNode value, Source source) {
    return source.placesOf(value).stream().findFirst().map(Span::text).orElse(value.asText());
  }
}
