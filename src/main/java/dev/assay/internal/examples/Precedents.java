package dev.assay.internal.examples;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Input;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.storage.LabelledRow;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows near one input, as they were when its extraction began. Thread-safe. */
public final class Precedents {
  public static final Precedents NONE =
      new Precedents(Input.of(""), SchemaTree.of(Json.object()), List.of(), List.of());

  private final Input input;
  private final Words words;
  private final SchemaTree tree;
  private final List<LabelledRow> nearest;
  private final List<LabelledRow> shown;
  private @Nullable List<Precedent> read;

  Precedents(Input input, SchemaTree tree, List<LabelledRow> nearest, List<LabelledRow> shown) {
    this.input = input;
    this.words = new Words(input.text());
    this.tree = tree;
    this.nearest = nearest;
    this.shown = shown;
  }

  /** The rows that the model is shown, the nearest first. */
  public List<LabelledRow> shown() {
    return shown;
  }

  /** What speaks for and against a value at a path: the rows whose text has the value's words. */
  public Support supportOf(FieldPath path, JsonNode value) {
    return tally(Precedent.fieldOf(path), value, new Words(value.asText()));
  }

  /** Where a row is for this very input, the others have nothing to add. */
  public boolean canAmend() {
    return !nearest.isEmpty()
        && !LabelledRow.keyOf(nearest.get(0).input()).equals(LabelledRow.keyOf(input));
  }

  boolean inputHas(JsonNode value) {
    return words.contain(new Words(value.asText()));
  }

  /** The values that the rows give a field, those of the nearest first. */
  List<JsonNode> valuesOf(FieldPath path) {
    String field = Precedent.fieldOf(path);
    return rows().stream()
        .flatMap(row -> row.valuesOf(field).stream())
        .filter(value -> !value.isNull())
        .distinct()
        .toList();
  }

  /**
   * Of the rows that have the phrase, those that give the field this value and those that do not.
   */
  Support tally(String field, JsonNode value, Words phrase) {
    List<String> agreeing = new ArrayList<>();
    int disagreeing = 0;
    for (Precedent row : rows()) {
      if (!row.valuesOf(field).isEmpty() && row.words().contain(phrase)) {
        if (row.labels(field, value)) {
          agreeing.add(row.id());
        } else {
          disagreeing++;
        }
      }
    }
    return new Support(agreeing, disagreeing);
  }

  synchronized List<Precedent> rows() {
    if (read == null) {
      read = nearest.stream().map(row -> new Precedent(row, tree)).toList();
    }
    return read;
  }
}
