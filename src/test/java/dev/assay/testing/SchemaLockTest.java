package dev.assay.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Extractor;
import dev.assay.support.Part;
import dev.assay.support.Zoo;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaLockTest {
  private static final Path SAMPLE = Path.of("src/test/resources/formats/schema-lock-1.json");
  private static final Extractor<Part> PARTS =
      Extractor.of(Part.class).withSchemaVersion("part", "1");

  record Changed(@NotBlank String name, @Min(2) int qty, Optional<String> note) {}

  @TempDir Path folder;

  private static void accept(Extractor<?> extractor, Path file) {
    System.setProperty("assay.updateLocks", "true");
    try {
      SchemaLock.assertUnchanged(extractor, file);
    } finally {
      System.clearProperty("assay.updateLocks");
    }
  }

  private static String sampleAsWrittenNow() throws IOException {
    return Files.readString(SAMPLE)
        .replace("  \"schemaName\"", "  \"promptVersion\": 2,\n  \"schemaName\"");
  }

  @Test
  void writesTheFirstFormatVersion() throws IOException {
    accept(PARTS, folder.resolve("locks/part.json"));

    assertThat(folder.resolve("locks/part.json")).hasContent(sampleAsWrittenNow());
  }

  @Test
  void everyTypePassesItsOwnLockHoweverItWasSaved() throws IOException {
    Path file = folder.resolve("lock.json");
    for (Extractor<?> extractor : Zoo.TYPES.values()) {
      accept(extractor, file);
      Files.writeString(file, "\uFEFF" + Files.readString(file).replace("\n", "\r\n\r\n"));

      assertThatCode(() -> SchemaLock.assertUnchanged(extractor, file)).doesNotThrowAnyException();
    }
  }

  @Test
  void aChangeFailsWithTheListAndTheRemedy() {
    Extractor<Changed> changed = Extractor.of(Changed.class).withSchemaVersion("part", "1");

    assertThatThrownBy(() -> SchemaLock.assertUnchanged(changed, SAMPLE))
        .isInstanceOf(AssertionError.class)
        .hasMessage(
            """
            The schema of part version 1 differs from its lock, %s:
              breaking: qty: narrowed from minimum 1 to minimum 2
              compatible: note: optional field added
            Data stored under the locked schema may no longer fit. Consider a new version, with withSchemaVersion.
            To accept this, run this test with -Dassay.updateLocks=true, and commit the file.\
            """,
            SAMPLE);
  }

  @Test
  void aNewVersionMustBeLockedToo() {
    assertThatThrownBy(
            () -> SchemaLock.assertUnchanged(PARTS.withSchemaVersion("part", "2"), SAMPLE))
        .hasMessageContaining("it was locked as part version 1");
  }

  @Test
  void aMissingLockFailsAndIsNotCreated() {
    Path file = folder.resolve("part.json");

    assertThatThrownBy(() -> SchemaLock.assertUnchanged(PARTS, file))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("no schema lock at " + file, "-Dassay.updateLocks=true");
    assertThat(file).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource({
    "'\"formatVersion\": 1', '\"formatVersion\": 2'",
    "assay-schema-lock, assay-recording"
  })
  void acceptingSparesANewerLockAndAnotherKindOfFile(String from, String to) throws IOException {
    String other = Files.readString(SAMPLE).replace(from, to);
    Path file = Files.writeString(folder.resolve("part.json"), other);

    assertThatThrownBy(() -> accept(PARTS, file)).isInstanceOf(AssertionError.class);
    assertThatIllegalArgumentException().isThrownBy(() -> SchemaComparison.between(other, "{}"));
    assertThat(file).hasContent(other);
  }

  @Test
  void acceptingReplacesALockThatAMergeGarbled() throws IOException {
    Path file = Files.writeString(folder.resolve("part.json"), "<<<<<<< HEAD\n{");

    accept(PARTS, file);

    assertThat(file).hasContent(sampleAsWrittenNow());
  }

  @Test
  void aComparisonTakesTheTextOfALockHoweverItWasSaved() throws IOException {
    String lock = "\uFEFF" + Files.readString(SAMPLE);

    assertThat(SchemaComparison.between(lock, Extractor.of(Changed.class).jsonSchema()))
        .hasToString(
            "breaking: qty: narrowed from minimum 1 to minimum 2\n"
                + "compatible: note: optional field added");
  }

  @Test
  void aNewerFormatFails() throws IOException {
    String newer = Files.readString(SAMPLE).replace("\"formatVersion\": 1", "\"formatVersion\": 2");
    Path file = Files.writeString(folder.resolve("part.json"), newer);

    assertThatThrownBy(() -> SchemaLock.assertUnchanged(PARTS, file))
        .isInstanceOf(AssertionError.class)
        .hasMessageContaining("format version 2 is newer than 1");
  }
}
