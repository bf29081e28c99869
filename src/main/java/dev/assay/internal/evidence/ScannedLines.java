package dev.assay.internal.evidence;

import static java.util.stream.Collectors.toSet;

import dev.assay.internal.document.Layout;
import java.util.BitSet;
import java.util.Set;

/**
 * Finds what OCR read in a text. It goes by lines, since the text may be extracts of a document.
 */
final class ScannedLines {
  private ScannedLines() {}

  /** The offsets in the text. */
  static BitSet in(String text, Layout document) {
    Set<String> scanned = document.scannedLines().map(String::strip).collect(toSet());
    BitSet offsets = new BitSet();
    for (int start = 0; !scanned.isEmpty() && start < text.length(); ) {
      int next = text.indexOf('\n', start);
      int end = next < 0 ? text.length() : next + 1;
      String line = text.substring(start, end).strip();
      offsets.set(start, end, !line.isEmpty() && scanned.contains(line));
      start = end;
    }
    return offsets;
  }
}
