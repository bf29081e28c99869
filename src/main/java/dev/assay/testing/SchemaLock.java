package dev.assay.testing;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extractor;
import dev.assay.internal.storage.DocumentFile;
import dev.assay.internal.storage.Stored;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Mode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.StringJoiner;
import org.slf4j.LoggerFactory;

/**
 * Keeps a schema from changing unnoticed, by holding it to a committed file.
 *
 * <pre>{@code
 * SchemaLock.assertUnchanged(invoices, Path.of("src/test/resources/invoice.lock.json"));
 * }</pre>
 */
public final class SchemaLock {
  private static final String FORMAT = "assay-schema-lock";
  private static final int VERSION = 1;
  private static final String PROMPT_VERSION = "promptVersion";
  private static final Capabilities ANY_MODEL = Capabilities.of("any", Mode.PROMPTED);
  private static final String UPDATE_PROPERTY = "assay.updateLocks";

  private SchemaLock() {}

  /**
   * Checks that the extractor's schema, name and version are those in the file. With the system
   * property {@code assay.updateLocks=true}, it writes the file instead, unless that is a lock of a
   * newer format or another JSON document.
   *
   * <p>A lock from before Assay read Kotlin's, Lombok's and other libraries' annotations also
   * passes if it matches the schema without them. That logs a warning until the file is written
   * again.
   *
   * @throws AssertionError if they differ, with each change and how to accept them; or if the file
   *     is missing or cannot be read
   */
  public static void assertUnchanged(Extractor<?> extractor, Path lockFile) {
    JsonNode schema = SchemaComparison.parse(extractor.jsonSchema(), "The schema");
    try {
      if (Boolean.getBoolean(UPDATE_PROPERTY)) {
        write(extractor, schema, lockFile);
      } else if (Files.notExists(lockFile)) {
        throw new AssertionError(
            "There is no schema lock at " + lockFile.toAbsolutePath() + ".\n" + howTo("create it"));
      } else {
        check(extractor, schema, DocumentFile.read(lockFile).requireFormat(FORMAT, VERSION));
      }
    } catch (IOException e) {
      throw new AssertionError("The schema lock cannot be used: " + e, e);
    }
  }

  /** Whether this is one of Assay's own files, and so no schema. */
  static boolean isStored(Stored document) {
    return document.has("formatVersion")
        && document.json().path("format").asText().startsWith("assay-");
  }

  static JsonNode schemaIn(Stored lock) throws IOException {
    return lock.requireFormat(FORMAT, VERSION).object("schema").json();
  }

  /** A missing lock may be replaced, and so may one that a merge has garbled. */
  private static void requireReplaceable(Path file) throws IOException {
    Stored existing;
    try {
      existing = DocumentFile.read(file);
    } catch (IOException e) {
      return;
    }
    existing.requireFormat(FORMAT, VERSION);
  }

  private static void write(Extractor<?> extractor, JsonNode schema, Path file) throws IOException {
    requireReplaceable(file);
    DocumentFile.write(
        file,
        Stored.header(FORMAT, VERSION)
            .put(PROMPT_VERSION, ANY_MODEL.promptVersion())
            .put("schemaName", extractor.schemaName())
            .put("schemaVersion", extractor.schemaVersion().orElse(null))
            .set("schema", schema));
  }

  private static void check(Extractor<?> extractor, JsonNode schema, Stored lock)
      throws IOException {
    String locked = title(lock.text("schemaName"), lock.optionalText("schemaVersion"));
    String current = title(extractor.schemaName(), extractor.schemaVersion());
    SchemaComparison comparison = new SchemaComparison(schemaIn(lock), schema);
    if (comparison.changes().isEmpty() && locked.equals(current)) {
      return;
    }
    if (locked.equals(current)
        && !lock.has(PROMPT_VERSION)
        && matchesFirstVersion(extractor, lock)) {
      LoggerFactory.getLogger(SchemaLock.class)
          .warn(
              "{} does not cover what Assay now reads in {}: {}. {}",
              lock.place(),
              current,
              comparison.changes(),
              howTo("lock that too"));
      return;
    }
    StringJoiner message = new StringJoiner("\n");
    message.add("The schema of " + current + " differs from its lock, " + lock.place() + ":");
    if (!locked.equals(current)) {
      message.add("  it was locked as " + locked);
    }
    comparison.changes().forEach(change -> message.add("  " + change));
    if (!comparison.isCompatible()) {
      message.add(
          "Data stored under the locked schema may no longer fit."
              + (locked.equals(current) ? " Consider a new version, with withSchemaVersion." : ""));
    }
    throw new AssertionError(message.add(howTo("accept this")).toString());
  }

  private static boolean matchesFirstVersion(Extractor<?> extractor, Stored lock)
      throws IOException {
    String schema;
    try {
      schema =
          extractor
              .withProvider(FakeProvider.replying().offering(ANY_MODEL.withPromptVersion(1)))
              .jsonSchema();
    } catch (IllegalArgumentException heldByReviewPolicy) {
      return false;
    }
    return new SchemaComparison(schemaIn(lock), SchemaComparison.parse(schema, "The schema"))
        .changes()
        .isEmpty();
  }

  private static String title(String name, Optional<String> version) {
    return name + version.map(number -> " version " + number).orElse("");
  }

  private static String howTo(String aim) {
    return "To "
        + aim
        + ", run this test with -D"
        + UPDATE_PROPERTY
        + "=true, and commit the file.";
  }
}
