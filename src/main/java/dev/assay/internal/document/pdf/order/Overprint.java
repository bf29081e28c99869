package dev.assay.internal.document.pdf.order;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Undoes the drawing of one glyph on another: for bold type, for a shadow, or for an accent. */
final class Overprint {
  /** How far a copy may be from its original, as a share of the font's size. */
  private static final float SHIFT = 0.1f;

  private static final String SPACING_ACCENTS = "`´ˆ˜¯˘˙¨˚˝ˇ¸˛";
  private static final String COMBINING_ACCENTS =
      "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030A\u030B\u030C\u0327\u0328";

  private record Square(String text, int column, int row) {}

  private Overprint() {}

  static List<Glyph> undo(List<Glyph> glyphs) {
    return withAccentsOnLetters(withoutCopies(glyphs));
  }

  /** A string goes only if all of it is a copy, since two texts that collide may share a letter. */
  private static List<Glyph> withoutCopies(List<Glyph> glyphs) {
    Map<Square, Glyph> drawn = new HashMap<>(2 * glyphs.size());
    List<Glyph> kept = new ArrayList<>(glyphs.size());
    for (int from = 0, to = 0; from < glyphs.size(); from = to) {
      boolean isCopy = true;
      for (; to < glyphs.size() && glyphs.get(to).string() == glyphs.get(from).string(); to++) {
        isCopy = isCopy && hasOriginal(glyphs.get(to), drawn);
      }
      for (int i = from; i < to && !isCopy; i++) {
        Glyph glyph = glyphs.get(i);
        if (i == from || !isCopyOf(glyphs.get(i - 1), glyph)) {
          kept.add(glyph);
          drawn.put(squareOf(glyph, 0, 0), glyph);
        }
      }
    }
    return kept;
  }

  private static boolean hasOriginal(Glyph glyph, Map<Square, Glyph> drawn) {
    for (int corner = 0; corner < 4; corner++) {
      Glyph near = drawn.get(squareOf(glyph, corner % 2 - 0.5f, corner < 2 ? -0.5f : 0.5f));
      if (near != null && isCopyOf(near, glyph)) {
        return true;
      }
    }
    return false;
  }

  private static Square squareOf(Glyph glyph, float right, float down) {
    float side = 2 * SHIFT * glyph.size();
    return new Square(
        glyph.text(),
        (int) Math.floor(glyph.x() / side + right),
        (int) Math.floor(glyph.y() / side + down));
  }

  private static boolean isCopyOf(Glyph original, Glyph glyph) {
    float shift = SHIFT * glyph.size();
    return Math.abs(original.x() - glyph.x()) < Math.min(shift, glyph.width() / 2)
        && Math.abs(original.y() - glyph.y()) < shift
        && original.text().equals(glyph.text());
  }

  /** An accent is drawn just before its letter or just after it. */
  private static List<Glyph> withAccentsOnLetters(List<Glyph> glyphs) {
    List<Glyph> kept = new ArrayList<>(glyphs.size());
    String waiting = "";
    for (int i = 0; i < glyphs.size(); i++) {
      Glyph glyph = glyphs.get(i);
      int spacing = SPACING_ACCENTS.indexOf(glyph.text().charAt(0));
      if (spacing < 0 && !isCombining(glyph)) {
        kept.add(waiting.isEmpty() ? glyph : accented(glyph, waiting));
        waiting = "";
        continue;
      }
      String accent =
          spacing < 0
              ? glyph.text()
              : COMBINING_ACCENTS.charAt(spacing) + glyph.text().substring(1);
      int last = kept.size() - 1;
      float before = last < 0 ? Float.MAX_VALUE : distance(glyph, kept.get(last));
      float after = i + 1 < glyphs.size() ? distance(glyph, glyphs.get(i + 1)) : Float.MAX_VALUE;
      if (Math.min(before, after) > (spacing < 0 ? glyph.size() / 2 : 0)) {
        kept.add(glyph.with(glyph.text() + waiting, glyph.width()));
        waiting = "";
      } else if (after < before && (spacing >= 0 || Scripts.isRightToLeft(glyphs.get(i + 1)))) {
        waiting += accent;
      } else if (last >= 0) {
        kept.set(last, accented(kept.get(last), waiting + accent));
        waiting = "";
      } else {
        waiting += accent;
      }
    }
    return kept;
  }

  private static boolean isCombining(Glyph glyph) {
    return glyph.width() < SHIFT * glyph.size()
        && Character.getType(glyph.text().charAt(0)) == Character.NON_SPACING_MARK;
  }

  /** How far the middle of an accent is from being over a letter; below 0 if it is over it. */
  private static float distance(Glyph accent, Glyph letter) {
    return Math.abs(accent.y() - letter.y()) > letter.size()
        ? Float.MAX_VALUE
        : Math.max(letter.x() - accent.middle(), accent.middle() - letter.right());
  }

  private static Glyph accented(Glyph letter, String accents) {
    String text = letter.text().replace('ı', 'i') + accents;
    return letter.with(Normalizer.normalize(text, Normalizer.Form.NFC), letter.width());
  }
}
