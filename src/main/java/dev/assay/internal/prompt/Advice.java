package dev.assay.internal.prompt;

import dev.assay.internal.prompt.dialect.Fit;
import dev.assay.internal.schema.OutputSchema;
import dev.assay.internal.schema.SchemaField;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Finds what in a schema is allowed, but likely to make a model do worse. */
public final class Advice {
  private static final int DEEPEST_ADVISED = 4;

  private Advice() {}

  public static List<String> on(RequestedSchema<?> requested) {
    OutputSchema<?> output = requested.output();
    List<String> advice = new ArrayList<>(output.warnings());
    List<SchemaField> fields = SchemaField.allOf(output.tree());
    List<String> undescribed =
        fields.stream()
            .filter(field -> field.description().isEmpty() && !field.isTag())
            .map(SchemaField::path)
            .distinct()
            .toList();
    if (!undescribed.isEmpty()) {
      advice.add(
          "No description for "
              + String.join(", ", undescribed)
              + "; the model has only the name to go by");
    }
    fields.stream()
        .max(Comparator.comparingInt(SchemaField::depth))
        .filter(field -> field.depth() > DEEPEST_ADVISED)
        .ifPresent(
            field ->
                advice.add(
                    field.path()
                        + " is nested "
                        + field.depth()
                        + " objects deep; models do better with a flatter type, or with several"
                        + " calls"));
    for (Dialect dialect : Dialect.values()) {
      if (requested.fit(dialect, Mode.STRICT_SCHEMA) instanceof Fit.Unfit unfit) {
        advice.add(
            "Strict mode in the "
                + dialect
                + " dialect cannot carry this schema, so a weaker mode is used there: "
                + unfit.reason());
      }
    }
    return List.copyOf(advice);
  }
}
