package dev.assay.internal.schema;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OneReaderTest {
  private static final Path SOURCE = Path.of("src/main/java/dev/assay");
  private static final Pattern COMMENT = Pattern.compile("(?m)^\\s*(//|/?\\*).*");
  private static final Pattern RAW_READING =
      Pattern.compile("\\$ref|\\b(any|one)Of\\b|\"allOf\"|Schemas\\.(alternatives|resolve|listAt)");

  @Test
  void onlyTheSchemaPackageAndTheDialectsKnowOfReferencesAndUnions() throws IOException {
    List<Path> readers = new ArrayList<>();
    try (Stream<Path> files = Files.walk(SOURCE)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (RAW_READING.matcher(COMMENT.matcher(Files.readString(file)).replaceAll("")).find()) {
          readers.add(SOURCE.relativize(file));
        }
      }
    }

    assertThat(readers)
        .isNotEmpty()
        .allMatch(
            file ->
                file.startsWith("internal/schema") || file.startsWith("internal/prompt/dialect"));
  }
}
