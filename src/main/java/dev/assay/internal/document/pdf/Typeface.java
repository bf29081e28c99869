package dev.assay.internal.document.pdf;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.font.PDSimpleFont;
import org.apache.pdfbox.pdmodel.font.PDType3Font;
import org.apache.pdfbox.pdmodel.font.encoding.GlyphList;

/** What the codes of a font stand for, and how large its letters are. */
final class Typeface {
  /** Stands for a glyph whose meaning the file does not give. */
  static final String UNKNOWN = "\uFFFD";

  /** Ligatures, Arabic letters in their joined forms, and radicals that stand in for characters. */
  private static final Pattern PRESENTATION_FORM =
      Pattern.compile("[\\uFB00-\\uFDFF\\uFE70-\\uFEFC\\u2F00-\\u2FDF]+");

  /** Word's bullets, which are private characters of the fonts Symbol and Wingdings. */
  private static final Pattern BULLET = Pattern.compile("[\\uF0B7\\uF0A7\\uF0D8\\uF076]");

  private static final Pattern SPACES = Pattern.compile("(?U)\\s+");
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cf}&&[^\\u200C\\u200D]]");
  private static final Pattern MEANINGLESS =
      Pattern.compile("[\\p{Cc}\\p{Co}\\p{Cs}\\uFFFE\\uFFFF]");
  private static final GlyphList GLYPH_NAMES = glyphNames();

  /** A letter's width, as a share of its font's size. */
  private static final float USUAL_WIDTH = 0.5f;

  private final Map<Integer, String> texts = new HashMap<>();
  private final float scale;

  Typeface(PDFont font) {
    this.scale = font instanceof PDType3Font ? scaleOf(font) : 1;
  }

  /** A Type 3 font may draw at any scale, so its size is told from its letters' widths. */
  private static float scaleOf(PDFont font) {
    COSArray widths = font.getCOSObject().getCOSArray(COSName.WIDTHS);
    List<Float> all = widths == null ? List.of() : widths.toCOSNumberFloatList();
    double mean =
        all.stream().filter(w -> w != null && w > 0).mapToDouble(w -> w).average().orElse(0);
    double scale = mean * Math.abs(font.getFontMatrix().getScaleX()) / USUAL_WIDTH;
    return scale == 0 || (scale > 0.4 && scale < 2.5) ? 1 : (float) scale;
  }

  /** By how much its letters are larger than the size that the page gives. */
  float scale() {
    return scale;
  }

  /** The text of a code: one space for any white space, and empty for what is never seen. */
  String textOf(PDFont font, int code) {
    return texts.computeIfAbsent(code, unused -> lookUp(font, code));
  }

  private static String lookUp(PDFont font, int code) {
    String text = font.toUnicode(code, GLYPH_NAMES);
    if (text == null) {
      // Old fonts often name their glyphs by number, and keep to ASCII.
      boolean isAscii = font instanceof PDSimpleFont && code >= ' ' && code <= '~';
      return isAscii ? Character.toString(code) : UNKNOWN;
    }
    return clean(text);
  }

  /** The text as it would be typed. */
  static String clean(String text) {
    if (text.length() == 1 && text.charAt(0) >= ' ' && text.charAt(0) <= '~') {
      return text;
    }
    // A soft hyphen that is drawn is a hyphen.
    String plain = INVISIBLE.matcher(text.replace('\u00AD', '-')).replaceAll("");
    plain = BULLET.matcher(plain).replaceAll("•");
    plain =
        PRESENTATION_FORM
            .matcher(plain)
            .replaceAll(form -> Normalizer.normalize(form.group(), Normalizer.Form.NFKC));
    plain = MEANINGLESS.matcher(SPACES.matcher(plain).replaceAll(" ")).replaceAll(UNKNOWN);
    return plain.isBlank() ? plain : plain.strip();
  }

  /** With the names from TeX and elsewhere that PDFBox's own text stripper adds. */
  private static GlyphList glyphNames() {
    try (InputStream more =
        GlyphList.class.getResourceAsStream(
            "/org/apache/pdfbox/resources/glyphlist/additional.txt")) {
      return more == null
          ? GlyphList.getAdobeGlyphList()
          : new GlyphList(GlyphList.getAdobeGlyphList(), more);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
