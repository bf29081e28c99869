package dev.assay.benchmark;

import dev.assay.Extractor;
import dev.assay.evaluation.EvaluationResult;
import dev.assay.provider.Provider;
import dev.assay.provider.Reply;
import dev.assay.support.Part;
import dev.assay.support.SavedEvaluations;
import dev.assay.testing.Recording;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The cases of {@link Growth} that read and write files. */
final class StoredFileWork {
  private interface Io<T> {
    T get() throws IOException;
  }

  private StoredFileWork() {}

  static Runnable loadEvaluation(int rows) {
    Path file = unchecked(() -> SavedEvaluations.write(scratch(), rows));
    return () -> unchecked(() -> EvaluationResult.load(file));
  }

  static Runnable record(int calls) {
    Path file = unchecked(StoredFileWork::scratch);
    return () -> {
      Provider recorder = unchecked(() -> Recording.record(request -> Reply.of(Part.GOOD), file));
      Extractor<Part> parts = Extractor.of(Part.class).withProvider(recorder);
      for (int call = 0; call < calls; call++) {
        parts.extract("Order " + call + " is for six hinges.").orElseThrow();
      }
      unchecked(() -> Files.deleteIfExists(file));
    };
  }

  private static Path scratch() throws IOException {
    Path file = Files.createTempFile("assay-growth", ".json");
    file.toFile().deleteOnExit();
    return file;
  }

  private static <T> T unchecked(Io<T> work) {
    try {
      return work.get();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
