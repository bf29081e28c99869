package dev.assay.internal.document;

import dev.assay.document.Ocr;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What {@code DocumentOptions} holds.
 *
 * @param password empty for none
 * @param ocr null for Tesseract
 */
public record ReadSettings(
    String password,
    List<String> languages,
    @Nullable Ocr ocr,
    boolean vision,
    Maximums max,
    Duration timeout) {
  public static final ReadSettings DEFAULTS =
      new ReadSettings(
          "",
          List.of("eng"),
          null,
          false,
          new Maximums(100_000_000, 500_000_000, 20_000_000, 5_000, 250_000_000),
          Duration.ofMinutes(10));

  /** The limits on size. */
  public record Maximums(
      long bytes, long unpackedBytes, long characters, long pages, long pixels) {}

  public ReadSettings withPassword(String password) {
    return new ReadSettings(password, languages, ocr, vision, max, timeout);
  }

  public ReadSettings withOcrLanguages(List<String> languages) {
    return new ReadSettings(password, languages, ocr, vision, max, timeout);
  }

  public ReadSettings withOcr(Ocr ocr) {
    return new ReadSettings(password, languages, ocr, vision, max, timeout);
  }

  public ReadSettings withVision() {
    return new ReadSettings(password, languages, ocr, true, max, timeout);
  }

  public ReadSettings withMax(Maximums max) {
    return new ReadSettings(password, languages, ocr, vision, max, timeout);
  }

  public ReadSettings withTimeout(Duration timeout) {
    return new ReadSettings(password, languages, ocr, vision, max, timeout);
  }

  /** Leaves out the password. */
  @Override
  public String toString() {
    return "ReadSettings[" + languages + ", " + max + ", " + timeout + "]";
  }
}
