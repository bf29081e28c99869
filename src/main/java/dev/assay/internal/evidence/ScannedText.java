package dev.assay.internal.evidence;

import static java.util.stream.Collectors.toSet;

import dev.assay.internal.document.Layout;
import dev.assay.internal.evidence.texts.Lazy;
import dev.assay.internal.evidence.texts.Letters;
import dev.assay.internal.evidence.texts.Matches;
import dev.assay.internal.evidence.texts.Misreadings;
import dev.assay.internal.evidence.texts.PlainText;
import java.util.BitSet;
import java.util.Optional;
import java.util.Set;

/** A text of which OCR read some lines, searched with an allowance for slips in those lines. */
final class ScannedText {
  private final BitSet scanned;
  private final PlainText plain;
  private final Lazy<Letters> figures;
  private final Lazy<Letters> words;

  private ScannedText(BitSet scanned, PlainText plain, boolean interruptible) {
    this.scanned = scanned;
    this.plain = plain;
    this.figures =
        new Lazy<>(
            () ->
                new Letters(Misreadings.withDigits(plain.text(), this::isScanned), interruptible));
    this.words =
        new Lazy<>(() -> new Letters(Misreadings.withLetters(plain.text()), interruptible));
  }

  /**
   * Empty if OCR read none of it. It goes by lines, since the text may be extracts of a document.
   */
  static Optional<ScannedText> of(
      String text, PlainText plain, Layout document, boolean interruptible) {
    Set<String> lines = document.scannedLines().map(String::strip).collect(toSet());
    BitSet scanned = new BitSet();
    for (int start = 0; !lines.isEmpty() && start < text.length(); ) {
      int next = text.indexOf('\n', start);
      int end = next < 0 ? text.length() : next + 1;
      String line = text.substring(start, end).strip();
      scanned.set(start, end, !line.isEmpty() && lines.contains(line));
      start = end;
    }
    return scanned.isEmpty()
        ? Optional.empty()
        : Optional.of(new ScannedText(scanned, plain, interruptible));
  }

  /** The text in which to read numbers and dates. */
  Letters figures() {
    return figures.get();
  }

  /** Where a text stands that OCR has slipped in. */
  Matches findMisread(String value) {
    return Misreadings.find(value, words.get(), this::isScanned);
  }

  private boolean isScanned(int plainOffset) {
    return scanned.get(plain.originalOffset(plainOffset));
  }
}
