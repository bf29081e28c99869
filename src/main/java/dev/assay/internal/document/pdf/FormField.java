package dev.assay.internal.document.pdf;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.pdfbox.cos.COSArray;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSNumber;
import org.apache.pdfbox.cos.COSStream;
import org.apache.pdfbox.cos.COSString;
import org.apache.pdfbox.pdmodel.common.PDRectangle;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.util.Matrix;
import org.jspecify.annotations.Nullable;

/**
 * Puts the value of a form's field on the page, in the field's box. The value is read, and not its
 * drawing, which programs that fill in forms often leave out or leave as it was.
 */
final class FormField {
  private static final int MULTILINE = 1 << 12;
  private static final int PASSWORD = 1 << 13;
  private static final int PUSH_BUTTON = 1 << 16;
  private static final int MOST_PARENTS = 32;

  /** In points. A taller field still stands on the line of its label. */
  private static final float LARGEST_SIZE = 12;

  private FormField() {}

  static boolean isSignature(PDAnnotation widget) {
    return COSName.SIG.equals(inherited(widget, COSName.FT));
  }

  static void addValue(PDAnnotation widget, PageContent content) {
    PDRectangle box = widget.getRectangle();
    int flags = inherited(widget, COSName.FF) instanceof COSNumber given ? given.intValue() : 0;
    if (box == null || (flags & (PASSWORD | PUSH_BUTTON)) != 0) {
      return;
    }
    COSDictionary look = widget.getCOSObject().getCOSDictionary(COSName.MK);
    int turn = look == null ? 0 : look.getInt(COSName.R, 0);
    float width = turn % 180 == 0 ? box.getWidth() : box.getHeight();
    float height = turn % 180 == 0 ? box.getHeight() : box.getWidth();
    List<String> lines =
        valueOf(widget).lines().map(Typeface::clean).filter(line -> !line.isBlank()).toList();
    float pitch = Math.min(1.2f * LARGEST_SIZE, height / lines.size());
    float size = Math.min(LARGEST_SIZE, pitch);
    float top = ((flags & MULTILINE) != 0 ? height : pitch * lines.size()) / 2;
    for (int i = 0; i < lines.size(); i++) {
      Matrix toUserSpace =
          Matrix.getRotateInstance(
              Math.toRadians(turn),
              box.getLowerLeftX() + box.getWidth() / 2,
              box.getLowerLeftY() + box.getHeight() / 2);
      toUserSpace.translate(-width / 2, top - (i + 0.5f) * pitch - 0.3f * size);
      toUserSpace.scale(size, size);
      content.startString();
      content.add(" ", toUserSpace, 0, false);
      content.add(lines.get(i), toUserSpace, width / size, false);
    }
  }

  private static String valueOf(PDAnnotation widget) {
    COSBase value = inherited(widget, COSName.V);
    if (COSName.BTN.equals(inherited(widget, COSName.FT))) {
      COSBase state = widget.getAppearanceState() == null ? value : widget.getAppearanceState();
      return state == null || COSName.Off.equals(state) ? "[ ]" : "[x]";
    }
    List<String> chosen = new ArrayList<>();
    if (value instanceof COSArray several) {
      for (int i = 0; i < several.size(); i++) {
        chosen.add(textOf(several.getObject(i)));
      }
    } else {
      chosen.add(textOf(value));
    }
    COSBase options = inherited(widget, COSName.OPT);
    return chosen.stream().map(one -> shownFor(one, options)).collect(Collectors.joining(", "));
  }

  /** An option of a list may be a pair: what is stored, and what is shown. */
  private static String shownFor(String stored, @Nullable COSBase options) {
    for (int i = 0; options instanceof COSArray all && i < all.size(); i++) {
      if (all.getObject(i) instanceof COSArray pair
          && pair.size() == 2
          && textOf(pair.getObject(0)).equals(stored)) {
        return textOf(pair.getObject(1));
      }
    }
    return stored;
  }

  private static String textOf(@Nullable COSBase value) {
    if (value instanceof COSStream stream) {
      return stream.toTextString();
    }
    return value instanceof COSString string
        ? string.getString()
        : value instanceof COSName name ? name.getName() : "";
  }

  private static @Nullable COSBase inherited(PDAnnotation widget, COSName key) {
    COSDictionary field = widget.getCOSObject();
    for (int i = 0; field != null && i < MOST_PARENTS; i++) {
      if (field.containsKey(key)) {
        return field.getDictionaryObject(key);
      }
      field = field.getCOSDictionary(COSName.PARENT);
    }
    return null;
  }
}
