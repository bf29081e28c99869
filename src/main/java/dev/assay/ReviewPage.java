package dev.assay;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.evidence.Answer;
import dev.assay.internal.reviewpage.PageFile;
import dev.assay.internal.reviewpage.ReviewItem;
import dev.assay.internal.schema.OutputSchema;
import dev.assay.internal.schema.TypedValue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One HTML file on which a person checks results against their documents, the doubtful ones first.
 * What they confirm is saved as rows for {@link Examples} and for an evaluation. Immutable.
 *
 * <pre>{@code
 * ReviewPage.of(invoices, results).write(Path.of("review.html"));
 * }</pre>
 *
 * <p>The file needs no server and loads nothing. It holds the documents, so guard it as you do
 * them.
 */
public final class ReviewPage {
  private final PageFile page;

  private ReviewPage(PageFile page) {
    this.page = page;
  }

  /**
   * A page for these results, failures included. It makes no call.
   *
   * @param extractor the one that gave them; its schema lays out the fields
   */
  public static <T> ReviewPage of(
      Extractor<T> extractor, Iterable<? extends Extraction<T>> results) {
    OutputSchema<T> output = extractor.schema().output();
    List<ReviewItem> items = new ArrayList<>();
    for (Extraction<T> result : results) {
      items.add(
          result instanceof Extraction.Failure<T> failure
              ? ReviewItem.ofFailure(failure.error(), result.trace(), output.tree())
              : ReviewItem.ofValue(valueOf(result, output), result.trace(), output.tree()));
    }
    return new ReviewPage(new PageFile(extractor.schemaName(), extractor.jsonSchema(), items));
  }

  /** A set is written sorted, but the trace's paths follow the order of the model's answer. */
  private static <T> JsonNode valueOf(Extraction<T> result, OutputSchema<T> output) {
    JsonNode json = output.write(result.orElseThrow());
    Answer answer = result.trace().answer().orElse(null);
    if (answer != null) {
      for (TypedValue given : TypedValue.allIn(answer.json(), answer.tree())) {
        JsonNode written = given.path().in(json);
        if (given.taken().isSet() && written.isArray() && written.size() == given.json().size()) {
          json = given.path().set(json, given.json().deepCopy());
        }
      }
    }
    return json;
  }

  /**
   * Draws the pages of PDFs and scans, and writes the file in the place of any that is there. A
   * page that cannot be drawn is shown as its text.
   */
  public void write(Path file) throws IOException {
    page.write(requireNonNull(file, "file"));
  }
}
