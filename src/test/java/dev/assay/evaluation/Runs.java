package dev.assay.evaluation;

import dev.assay.Extractor;
import dev.assay.support.Part;
import dev.assay.support.Results;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Labelled files and scripted runs over them. Apostrophes stand for quotation marks. */
final class Runs {
  static final Extractor<Part> PARTS = Extractor.of(Part.class).withMaxAttempts(1);

  private Runs() {}

  static Evaluation of(Path folder, String... lines) throws IOException {
    return Evaluation.of(
        Files.writeString(folder.resolve("rows.jsonl"), Results.json(String.join("\n", lines))));
  }

  static String row(Object id, String expected) {
    return "{'id':'" + id + "','text':'text of " + id + "','expected':" + expected + "}";
  }

  /** Rows that are each labelled as {@link Part#HINGE}, with the ids 0, 1 and so on. */
  static Evaluation hinges(Path folder, int rows) throws IOException {
    return of(
        folder, IntStream.range(0, rows).mapToObj(i -> row(i, Part.GOOD)).toArray(String[]::new));
  }

  static EvaluationResult run(Evaluation evaluation, Extractor<?> extractor, String... replies) {
    String[] json = Stream.of(replies).map(Results::json).toArray(String[]::new);
    return evaluation.run(extractor.withMaxAttempts(1).withProvider(FakeProvider.replying(json)));
  }
}
