package dev.assay.support;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;

/** Prints plain texts as a PDF, where {@link SamplePdf} takes drawing instructions. */
public final class SimplePdf {
  private SimplePdf() {}

  /** A page for each text. A tab goes to the next of four columns. */
  public static byte[] of(String... pages) {
    try {
      return SamplePdf.of(Stream.of(pages).map(SimplePdf::drawn).toArray(String[]::new));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String drawn(String text) {
    StringBuilder content = new StringBuilder();
    String[] lines = text.split("\n", -1);
    for (int line = 0; line < lines.length; line++) {
      String[] cells = lines[line].split("\t", -1);
      for (int cell = 0; cell < cells.length; cell++) {
        String escaped = cells[cell].replaceAll("[()\\\\]", "\\\\$0");
        content.append(SamplePdf.text(50 + 130 * cell, 50 + 14 * line, escaped));
      }
    }
    return content.toString();
  }
}
