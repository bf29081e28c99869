package example.compatibility;

import static example.compatibility.Invoice.ANSWER;
import static example.compatibility.Invoice.INVALID;
import static example.compatibility.Invoice.TEXT;
import static example.compatibility.Main.INVOICES;
import static example.compatibility.Main.print;
import static example.compatibility.Main.printFailure;
import static example.compatibility.Main.printResult;
import static example.compatibility.Main.printTrace;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.DeadLetter;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Issue;
import dev.assay.deadletter.DeadLetterFile;
import dev.assay.evaluation.Comparison;
import dev.assay.evaluation.Evaluation;
import dev.assay.evaluation.EvaluationResult;
import dev.assay.evaluation.RowResult;
import dev.assay.provider.Attachment;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Mode;
import dev.assay.provider.Reply;
import dev.assay.provider.Usage;
import dev.assay.testing.FakeProvider;
import dev.assay.testing.SchemaLock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A user's dead letters, schema lock and saved evaluation, which must open whole. */
final class StoredFiles {
  private static final String LETTERS = "dead-letters.jsonl";
  private static final String LOCK = "invoice.lock.json";
  private static final String EVALUATION = "evaluation.json";

  private StoredFiles() {}

  static void write(Path folder) throws IOException {
    Files.deleteIfExists(folder.resolve(LETTERS));
    Extractor<Invoice> kept =
        INVOICES.withDeadLetters(DeadLetterFile.open(folder.resolve(LETTERS)));
    Reply invalid = Reply.of(INVALID).withUsage(Usage.of(300, 60).withCachedTokens(200));
    kept.withProvider(request -> invalid)
        .extract(Input.of(TEXT).withId("mail-1").withContext("Received on 2026-03-16"));
    kept.withProvider(refusing())
        .extract(Input.of(TEXT).withAttachment(Attachment.of("image/png", "scan".getBytes(UTF_8))));
    kept.withProvider(request -> invalid)
        .withMaxAttempts(1)
        .withPartLength(200)
        .extract(TEXT.repeat(3));

    System.setProperty("assay.updateLocks", "true");
    SchemaLock.assertUnchanged(INVOICES, folder.resolve(LOCK));
    System.clearProperty("assay.updateLocks");

    evaluate(folder).save(folder.resolve(EVALUATION));
  }

  private static FakeProvider refusing() {
    return FakeProvider.replying()
        .thenRefuse("I cannot help with that.")
        .offering(Capabilities.of("scripted", Mode.JSON_MODE).withMediaTypes("image/png"));
  }

  private static EvaluationResult evaluate(Path folder) throws IOException {
    FakeProvider model =
        FakeProvider.replying()
            .thenReply(Reply.of(ANSWER).withUsage(Usage.of(300, 60)))
            .thenReply(ANSWER)
            .thenRefuse("I cannot help with that.");
    return Evaluation.of(folder.resolve("rows.jsonl")).run(INVOICES.withProvider(model));
  }

  static void read(Path folder) throws IOException {
    try (Stream<DeadLetter> letters = DeadLetterFile.read(folder.resolve(LETTERS))) {
      letters.forEach(StoredFiles::printLetter);
    }

    Path lock = folder.resolve(LOCK);
    printFailure("the locked schema", () -> SchemaLock.assertUnchanged(INVOICES, lock));
    printFailure(
        "a narrower schema",
        () -> SchemaLock.assertUnchanged(INVOICES.withChoices("vendor", List.of("Acme")), lock));

    EvaluationResult saved = EvaluationResult.load(folder.resolve(EVALUATION));
    print("saved evaluation", saved.calls(), saved.usage().totalTokens(), saved.duration());
    saved.fields().forEach((field, score) -> print("  field", field, score.accuracy()));
    saved.rows().forEach(StoredFiles::printRow);
    Comparison again = evaluate(folder).comparedTo(saved);
    print("evaluated again", again.worse().size(), again.better().size(), again.unpaired());
  }

  private static void printLetter(DeadLetter letter) {
    Input input = letter.input();
    print("dead letter", letter.failedAt(), letter.error().kind(), letter.isRedacted());
    print("  input", input.id(), input.context(), input.text().hashCode());
    input
        .attachments()
        .forEach(file -> print("  attachment", file.mediaType(), file.bytes().length));
    print(
        "  schema",
        letter.trace().schemaName(),
        letter.trace().schemaVersion(),
        letter.trace().schemaFingerprint());
    print(
        "  error",
        letter.error().issues().stream().map(Issue::message).toList(),
        letter.error().lastRawOutput().map(String::hashCode));
    Usage usage = letter.trace().usage();
    print("  usage", usage.inputTokens(), usage.outputTokens(), usage.cachedTokens());
    printTrace(letter.trace());
    printResult(
        "  run again", INVOICES.withProvider(FakeProvider.replying(ANSWER)).extract(input.text()));
  }

  private static void printRow(RowResult row) {
    print("  row", row.id(), row.text().lines().toList(), row.errorKind(), row.answer());
    row.misses().forEach(miss -> print("    miss", miss.path(), miss.expected(), miss.actual()));
  }
}
