package dev.assay.internal.examples;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Input;
import dev.assay.internal.document.InputAccess;
import dev.assay.internal.prompt.RequestedSchema;
import dev.assay.internal.schema.OutputSchema;
import dev.assay.internal.storage.LabelledRow;
import dev.assay.internal.support.json.IssueFactory;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;

/**
 * A file of examples, and how much of it one input is shown.
 *
 * @param rows the most rows
 * @param characters the most characters that they have together, with their answers
 * @param charactersOfSeveral the same, but for the nearest row when it is shown alone
 */
public record ExampleChoice(ExampleFile file, int rows, int characters, int charactersOfSeveral) {
  /** So many rows have a say on an answer's values, though few of them are shown. */
  private static final int CONSULTED = 64;

  public static ExampleChoice of(ExampleFile file) {
    return new ExampleChoice(file, 4, 8_000, 1_500);
  }

  /**
   * Passes a schema that every row fits.
   *
   * @throws IllegalArgumentException with the place of the first that does not
   */
  public void requireFit(OutputSchema<?> output, IssueFactory issues) {
    file.rows().forEach(row -> LabelCheck.require(row, output, issues));
  }

  /** Leaves out the rows, so that a correction does not make this another extractor. */
  public String limits() {
    return rows + " rows, " + characters + " characters, " + charactersOfSeveral + " for several";
  }

  /**
   * What the rows say about an input.
   *
   * @param whole the input that it is a part of, or else itself
   */
  public Precedents consult(
      Input input, Input whole, RequestedSchema<?> schema, IssueFactory issues) {
    List<LabelledRow> nearest =
        file.nearest(input, Math.max(rows, CONSULTED), row -> !isHeldOut(row, whole));
    List<LabelledRow> shown = new ArrayList<>();
    long length = 0;
    for (LabelledRow row : nearest) {
      if (shown.size() == rows) {
        break;
      }
      long own = lengthOf(row);
      if (own > characters || !canBeShown(row, schema, issues)) {
        continue;
      }
      if (!shown.isEmpty() && length + own > charactersOfSeveral) {
        break;
      }
      length += own;
      shown.add(row);
    }
    return new Precedents(input, schema.output().tree(), nearest, shown);
  }

  private static boolean isHeldOut(LabelledRow row, Input input) {
    return InputAccess.get().isHeldOut(input)
        && (input.id().equals(row.input().id()) || bare(input).equals(bare(row.input())));
  }

  /** A copy of a text may have other line ends, or other forms of its accents. */
  private static String bare(Input input) {
    return Normalizer.normalize(input.text(), Normalizer.Form.NFC).strip().replaceAll("\\s+", " ");
  }

  private static long lengthOf(LabelledRow row) {
    return (long) row.input().text().length()
        + row.input().context().orElse("").length()
        + row.expected().toString().length();
  }

  /** A correction may have come through an extractor with another schema. */
  private static boolean canBeShown(
      LabelledRow row, RequestedSchema<?> schema, IssueFactory issues) {
    JsonNode label = row.expected();
    boolean saysNothing =
        label.isObject()
            && label.isEmpty()
            && !LabelCheck.unlabelled(label, schema.output().tree()).isEmpty();
    return !row.input().text().isBlank()
        && !saysNothing
        && (label.isNull()
            ? schema.mayAbstain()
            : LabelCheck.faultsOf(label, schema.output(), issues).isEmpty());
  }
}
