package dev.assay.document;

import dev.assay.Input;
import dev.assay.internal.document.formats.DocumentReader;
import java.nio.file.Path;

/**
 * Reads a file as an {@link Input} whose evidence knows each value's page and box.
 *
 * <pre>{@code
 * Input input = Documents.read(Path.of("invoice.pdf"));
 * List<Box> boxes = invoices.extract(input).trace().evidence().get("total").boxes();
 * }</pre>
 *
 * <p>It reads PDF, images, e-mail, Word, Excel, HTML, RTF and plain text, and tells them apart by
 * their content. Each format needs an optional dependency, which the error names. Nothing that a
 * file refers to is fetched or run. The input keeps the file's bytes. Thread-safe.
 */
public final class Documents {
  private Documents() {}

  /** Short for {@code read(file, DocumentOptions.defaults())}. */
  public static Input read(Path file) {
    return read(file, DocumentOptions.defaults());
  }

  /**
   * Reads a file. The input's id is the file's name.
   *
   * @throws DocumentException if it cannot be read
   */
  public static Input read(Path file, DocumentOptions options) {
    return DocumentReader.read(file, options.settings());
  }

  /** Short for {@code read(content, DocumentOptions.defaults())}. */
  public static Input read(byte[] content) {
    return read(content, DocumentOptions.defaults());
  }

  /**
   * Reads a copy of a file's content. The input has no id.
   *
   * @throws DocumentException if it cannot be read
   */
  public static Input read(byte[] content, DocumentOptions options) {
    return DocumentReader.read(content, options.settings());
  }
}
