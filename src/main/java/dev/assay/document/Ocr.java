package dev.assay.document;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.util.List;

/**
 * Reads the text in the image of a page. The default runs the {@code tesseract} command; {@link
 * DocumentOptions#withOcr} sets another. One that is shared between threads must be thread-safe.
 */
@FunctionalInterface
public interface Ocr {
  /**
   * The lines of a page in reading order, each with its words. A blank page has none.
   *
   * @param png the page as it is displayed, as a PNG file
   * @throws IOException if the page cannot be read, which fails the file as {@code OCR_FAILED}
   */
  List<List<Word>> read(byte[] png) throws IOException;

  /** A word and its place, in pixels from the image's top left corner. Immutable. */
  final class Word {
    private final String text;
    private final int left;
    private final int top;
    private final int width;
    private final int height;
    private final double confidence;

    private Word(String text, int left, int top, int width, int height, double confidence) {
      this.text = text;
      this.left = left;
      this.top = top;
      this.width = width;
      this.height = height;
      this.confidence = confidence;
    }

    /**
     * A word. An OCR that gives only lines may give each as one word.
     *
     * @param confidence from 0 to 1; give 1 if the OCR has none
     * @throws IllegalArgumentException if the confidence is outside that range
     */
    public static Word of(
        String text, int left, int top, int width, int height, double confidence) {
      if (!(confidence >= 0 && confidence <= 1)) {
        throw new IllegalArgumentException("A confidence is from 0 to 1, not " + confidence);
      }
      return new Word(requireNonNull(text, "text"), left, top, width, height, confidence);
    }

    /** The characters that were read. */
    public String text() {
      return text;
    }

    /** The pixels between the image's left edge and the word. */
    public int left() {
      return left;
    }

    /** The pixels between the image's top edge and the word. */
    public int top() {
      return top;
    }

    /** The width in pixels. */
    public int width() {
      return width;
    }

    /** The height in pixels. */
    public int height() {
      return height;
    }

    /** How sure the OCR is of the characters, from 0 to 1. */
    public double confidence() {
      return confidence;
    }
  }
}
