package dev.assay.document;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.document.ReadSettings;
import dev.assay.internal.document.ReadSettings.Maximums;
import dev.assay.internal.support.json.Json;
import java.time.Duration;
import java.util.List;

/**
 * How {@link Documents} reads a file. Each limit covers the file together with its attachments.
 * Immutable and thread-safe.
 */
public final class DocumentOptions {
  private static final DocumentOptions DEFAULTS = new DocumentOptions(ReadSettings.DEFAULTS);

  private final ReadSettings settings;

  private DocumentOptions(ReadSettings settings) {
    this.settings = settings;
  }

  /** No password, Tesseract in English, text alone to the model, and the default limits. */
  public static DocumentOptions defaults() {
    return DEFAULTS;
  }

  /** A copy that opens encrypted PDF, Word and Excel files, attached ones too, with a password. */
  public DocumentOptions withPassword(String password) {
    return new DocumentOptions(settings.withPassword(requireNonNull(password, "password")));
  }

  /**
   * A copy in which Tesseract reads these languages, such as {@code "deu", "eng"}. Each needs its
   * data installed. An OCR from {@link #withOcr} is not told of them.
   *
   * @throws IllegalArgumentException if there is none, or one is not a name that Tesseract could
   *     have
   */
  public DocumentOptions withOcrLanguages(String... languages) {
    List<String> names = List.of(languages);
    if (names.isEmpty() || !names.stream().allMatch(name -> name.matches("\\w+(/\\w+)?"))) {
      throw new IllegalArgumentException(
          "withOcrLanguages takes one or more of Tesseract's names, such as \"deu\", \"eng\", not "
              + Json.quote(String.join(", ", names)));
    }
    return new DocumentOptions(settings.withOcrLanguages(names));
  }

  /** A copy that reads scans with this OCR instead of Tesseract. */
  public DocumentOptions withOcr(Ocr ocr) {
    return new DocumentOptions(settings.withOcr(requireNonNull(ocr, "ocr")));
  }

  /**
   * A copy that also attaches each PDF and image to the input, for a model that can see. The text
   * is still read and sent, and serves for grounding and evidence.
   */
  public DocumentOptions withVision() {
    return new DocumentOptions(settings.withVision());
  }

  /** A copy that refuses a larger file. The default is 100,000,000 bytes. */
  public DocumentOptions withMaxBytes(long bytes) {
    Maximums max = settings.max();
    return with(
        new Maximums(
            positive(bytes, "withMaxBytes"),
            max.unpackedBytes(),
            max.characters(),
            max.pages(),
            max.pixels()));
  }

  /**
   * A copy that refuses a file whose compressed parts hold more. The default is 500,000,000 bytes.
   */
  public DocumentOptions withMaxUnpackedBytes(long bytes) {
    Maximums max = settings.max();
    return with(
        new Maximums(
            max.bytes(),
            positive(bytes, "withMaxUnpackedBytes"),
            max.characters(),
            max.pages(),
            max.pixels()));
  }

  /** A copy that refuses a file with a longer text. The default is 20,000,000 characters. */
  public DocumentOptions withMaxCharacters(int characters) {
    Maximums max = settings.max();
    return with(
        new Maximums(
            max.bytes(),
            max.unpackedBytes(),
            positive(characters, "withMaxCharacters"),
            max.pages(),
            max.pixels()));
  }

  /** A copy that refuses a file with more pages. The default is 5,000. */
  public DocumentOptions withMaxPages(int pages) {
    Maximums max = settings.max();
    return with(
        new Maximums(
            max.bytes(),
            max.unpackedBytes(),
            max.characters(),
            positive(pages, "withMaxPages"),
            max.pixels()));
  }

  /** A copy that refuses a file with a larger image. The default is 250,000,000 pixels. */
  public DocumentOptions withMaxPixels(long pixels) {
    Maximums max = settings.max();
    return with(
        new Maximums(
            max.bytes(),
            max.unpackedBytes(),
            max.characters(),
            max.pages(),
            positive(pixels, "withMaxPixels")));
  }

  /** A copy that gives up on a file after this long, OCR included. The default is 10 minutes. */
  public DocumentOptions withTimeout(Duration timeout) {
    if (timeout.isNegative() || timeout.isZero()) {
      throw new IllegalArgumentException("withTimeout takes a positive duration, not " + timeout);
    }
    return new DocumentOptions(settings.withTimeout(timeout));
  }

  ReadSettings settings() {
    return settings;
  }

  private DocumentOptions with(Maximums max) {
    return new DocumentOptions(settings.withMax(max));
  }

  private static long positive(long limit, String setting) {
    if (limit < 1) {
      throw new IllegalArgumentException(setting + " takes a positive number, not " + limit);
    }
    return limit;
  }
}
