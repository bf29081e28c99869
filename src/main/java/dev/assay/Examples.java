package dev.assay;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.NullNode;
import dev.assay.internal.document.Layout;
import dev.assay.internal.document.ReadSettings;
import dev.assay.internal.document.SourceFile;
import dev.assay.internal.document.formats.DocumentReader;
import dev.assay.internal.examples.ExampleChoice;
import dev.assay.internal.examples.ExampleFile;
import dev.assay.internal.examples.LabelCheck;
import dev.assay.internal.schema.OutputSchema;
import dev.assay.internal.storage.LabelledRow;
import dev.assay.internal.storage.RowReader;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Labelled rows that an extractor learns from, and the file that keeps them. Thread-safe.
 *
 * <pre>{@code
 * Examples known = Examples.load(Path.of("invoices.jsonl"));
 * Extractor<Invoice> invoices = Extractor.of(Invoice.class).withExamples(known);
 *
 * known.add(invoices, Input.of(text), corrected);
 * }</pre>
 *
 * <p>The rows that are most like an input are sent to the model's vendor with it, so keep apart the
 * rows of those who must not see each other's.
 */
public final class Examples {
  private final ExampleChoice choice;

  private Examples(ExampleChoice choice) {
    this.choice = choice;
  }

  /**
   * Reads the rows of an evaluation: JSON Lines, or one JSON array, in UTF-8. The file may be
   * empty. A later row replaces an earlier one with its id, or with its text and context. A row's
   * {@code file} is read only if it has no {@code text}.
   *
   * @throws IOException if the file cannot be read; for a bad row, it names the line and the cause
   */
  public static Examples load(Path labelledRows) throws IOException {
    return load(labelledRows, file -> DocumentReader.read(file, ReadSettings.DEFAULTS));
  }

  /**
   * Like {@link #load(Path)}, and reads the rows' files in your way, such as {@code file ->
   * Documents.read(file, options)}.
   */
  public static Examples load(Path labelledRows, Function<Path, Input> documents)
      throws IOException {
    RowReader reader =
        new RowReader(
            requireNonNull(labelledRows, "labelledRows"), requireNonNull(documents, "documents"));
    return new Examples(ExampleChoice.of(new ExampleFile(labelledRows, reader.forExamples())));
  }

  /**
   * The same rows and corrections, of which an input is shown at most so many, with so many
   * characters in their texts and answers together. The default is the nearest row of up to 8,000
   * characters, and up to three more while all stay within 1,500.
   */
  public Examples withLimit(int rows, int characters) {
    return new Examples(
        new ExampleChoice(
            choice.file(),
            Arguments.atLeast(1, rows, "rows"),
            Arguments.atLeast(1, characters, "characters"),
            characters));
  }

  /**
   * Adds the right value for an input, in the place of any row with its id, or with its text and
   * context. When this returns, the row is on disk, and counts for every extractor that was given
   * these examples. It keeps the text and the context, and names the file that they were read from.
   *
   * @param extractor writes the value, and holds it against its schema and constraints
   * @param value null if the text holds no such value
   * @throws IllegalArgumentException if the text is blank, or the value breaks a rule
   * @throws IOException if the file cannot be written; nothing has changed then
   */
  public <T> void add(Extractor<T> extractor, Input input, @Nullable T value) throws IOException {
    if (input.text().isBlank()) {
      throw new IllegalArgumentException("An example needs a text; attachments are not kept");
    }
    Optional<SourceFile> source = Layout.of(input).file();
    Path document = source.flatMap(SourceFile::path).orElse(null);
    OutputSchema<T> output = extractor.schema().output();
    LabelledRow row =
        choice
            .file()
            .rowOf(input, document, value == null ? NullNode.instance : output.write(value));
    LabelCheck.require(row, output, HiddenConstructors.INSTANCE);
    choice.file().add(row, document);
    if (source.isEmpty() && !input.attachments().isEmpty()) {
      LoggerFactory.getLogger(Examples.class)
          .warn("The example {} is kept without its attachments", Json.quote(row.id()));
    }
  }

  /** How many rows there are now. */
  public int size() {
    return choice.file().size();
  }

  ExampleChoice choice() {
    return choice;
  }

  /** Leaves out the rows. Safe to log. */
  @Override
  public String toString() {
    return "Examples[" + size() + " rows]";
  }
}
