package example.compatibility;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Issue;
import dev.assay.Trace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;

/**
 * A user's program, which must print the same on every later release. So it prints nothing that may
 * change, such as the wording of a message.
 *
 * <p>{@code Main FOLDER} reads the stored files. {@code Main FOLDER write} made them, on release
 * 6feb79b. They stand for what users have kept, so they are never written again.
 */
public final class Main {
  static final Extractor<Invoice> INVOICES =
      Extractor.of(Invoice.class).withSchemaVersion("invoice", "3");

  private Main() {}

  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);
    if (List.of(args).contains("write")) {
      Recordings.write(folder);
      StoredFiles.write(folder);
    }
    Scripts.play();
    Recordings.replay(folder);
    StoredFiles.read(folder);
  }

  static void print(String label, Object... values) {
    System.out.println(label + ": " + Arrays.toString(values));
  }

  static void printResult(String label, Extraction<?> result) {
    print(
        label,
        result instanceof Extraction.Failure<?> failure
            ? failure.error().kind()
            : result.orElseThrow());
    printTrace(result.trace());
  }

  static void printTrace(Trace trace) {
    for (Attempt attempt : trace.attempts()) {
      print(
          "  attempt",
          attempt.mode(),
          attempt.stopReason(),
          attempt.forgiven(),
          codes(attempt.issues()));
    }
    trace
        .parts()
        .forEach(part -> print("  part", part.start(), part.end(), part.json().orElse("")));
    if (!trace.conflicts().isEmpty()) {
      print("  conflicts", trace.conflicts().toArray());
    }
    if (!trace.dropped().isEmpty()) {
      print("  dropped", codes(trace.dropped()).toArray());
    }
  }

  static List<String> codes(List<Issue> issues) {
    return issues.stream().map(issue -> issue.path() + " " + issue.code()).toList();
  }

  /** Prints whether a step fails as a test would. */
  static void printFailure(String label, Runnable step) {
    try {
      step.run();
      print(label, "passes");
    } catch (AssertionError expected) {
      print(label, "fails");
    }
  }
}
