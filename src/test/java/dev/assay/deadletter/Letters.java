package dev.assay.deadletter;

import dev.assay.DeadLetter;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.provider.Reply;
import dev.assay.support.Part;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Letters to write, and short ways to read them back. */
final class Letters {
  static final Path SAMPLE = Path.of("src/test/resources/dead-letters/version-1.jsonl");

  private Letters() {}

  static Extractor<Part> failing() {
    return Extractor.of(Part.class).withProvider(request -> Reply.of(Part.BAD)).withMaxAttempts(1);
  }

  static DeadLetter of(Input input) {
    return DeadLetter.of((Extraction.Failure<?>) failing().extract(input));
  }

  static List<DeadLetter> in(Path file) throws IOException {
    try (Stream<DeadLetter> letters =
        DeadLetterFile.read(
            file,
            line -> {
              throw new AssertionError("Line " + line + " is torn");
            })) {
      return letters.toList();
    }
  }

  static List<String> textsIn(Path file) throws IOException {
    return in(file).stream().map(letter -> letter.input().text()).toList();
  }
}
