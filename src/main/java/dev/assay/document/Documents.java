package dev.assay.document;

import dev.assay.Input;
import dev.assay.internal.document.formats.DocumentReader;
import dev.assay.internal.document.formats.FolderReader;
import java.nio.file.Path;
import java.util.stream.Stream;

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

  /** Short for {@code readAll(folder, DocumentOptions.defaults())}. */
  public static Stream<Input> readAll(Path folder) {
    return readAll(folder, DocumentOptions.defaults());
  }

  /**
   * An input for each file under a folder, for {@code extractAll}. A file is read when the stream
   * reaches it. One that cannot be read gives an input with no text, whose extraction makes no call
   * and fails as {@code UNREADABLE_INPUT}, with the {@link DocumentException} as its cause.
   *
   * <p>An input's id is its path within the folder, such as {@code 2026/a.pdf}, and the inputs are
   * in that order. Names that start with {@code .} or {@code ~$} are left out, as are {@code
   * Thumbs.db}, {@code desktop.ini} and {@code __MACOSX}. A file in place of the folder gives its
   * one input.
   *
   * @throws DocumentException if the folder itself is missing or cannot be listed
   */
  public static Stream<Input> readAll(Path folder, DocumentOptions options) {
    return FolderReader.read(folder, options.settings());
  }
}
