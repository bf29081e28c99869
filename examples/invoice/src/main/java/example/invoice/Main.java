package example.invoice;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Issue;
import dev.assay.ReviewPage;
import dev.assay.Verdict;
import dev.assay.document.Documents;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** Extracts an invoice from a file, or from each file of a folder, with the environment's model. */
public final class Main {
  private static final Extractor<Invoice> INVOICES =
      Extractor.of(Invoice.class)
          .withGrounding()
          .withConfidence()
          .withCheck((invoice, input) -> addsUp(invoice))
          .withMaxOutputTokens(2_000); // A small model can loop inside a string.

  private Main() {}

  /**
   * Takes the file or folder to read, and the folder to write to. Exits with 0 if every file gave
   * an invoice, and otherwise with 1.
   */
  public static void main(String[] args) throws IOException {
    Path source = Path.of(args[0]);
    Path out = Files.createDirectories(Path.of(args[1]));
    Path records = out.resolve("accepted.jsonl");
    Path page = out.resolve("review.html");

    long files = Documents.readAll(source).count(); // Counting reads no file.
    List<Extraction<Invoice>> results = new ArrayList<>();
    try (Writer accepted = Files.newBufferedWriter(records)) {
      for (Iterator<Input> inputs = Documents.readAll(source).iterator(); inputs.hasNext(); ) {
        Input input = inputs.next();
        String name = input.id().orElseThrow();
        System.out.printf("[%d/%d] %s%n", results.size() + 1, files, name);
        Extraction<Invoice> result = INVOICES.extract(input);
        System.out.print(outcomeOf(result).indent(2));
        results.add(result);
        if (isAccepted(result)) {
          accepted.append(lineOf(name, result.orElseThrow())).flush();
        }
      }
    }
    ReviewPage.of(INVOICES, results).write(page);

    long failed = results.stream().filter(result -> !result.isSuccess()).count();
    long accepted = results.stream().filter(Main::isAccepted).count();
    System.out.printf(
        "%n%d accepted, %d to review, %d failed.%n", accepted, files - accepted - failed, failed);
    System.out.println("Accepted records: " + records);
    System.out.println("Review page:      " + page.toUri());
    System.exit(failed == 0 ? 0 : 1);
  }

  private static boolean isAccepted(Extraction<Invoice> result) {
    return result.isSuccess() && result.trace().needsReview().isEmpty();
  }

  private static Verdict addsUp(Invoice invoice) {
    return invoice.sum().compareTo(invoice.total()) == 0
        ? Verdict.pass()
        : Verdict.flag("total", "the lines and the tax come to " + invoice.sum());
  }

  private static String outcomeOf(Extraction<Invoice> result) {
    List<String> doubts = result.trace().needsReview().stream().map(Issue::message).toList();
    String verdict = doubts.isEmpty() ? "accepted" : "to review: " + String.join("; ", doubts);
    return result.map(invoice -> verdict + "\n" + invoice).orElseGet(Main::explain);
  }

  private static String explain(ExtractionError error) {
    return error.kind() + ": " + error.message() + error.hint().map(hint -> "\n" + hint).orElse("");
  }

  private static String lineOf(String name, Invoice invoice) {
    return "{\"file\":"
        + TextNode.valueOf(name)
        + ",\"invoice\":"
        + INVOICES.toJson(invoice)
        + "}\n";
  }
}
