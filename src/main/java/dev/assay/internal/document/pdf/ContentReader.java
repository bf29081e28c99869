package dev.assay.internal.document.pdf;

import dev.assay.internal.document.ReadLimits;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import org.apache.pdfbox.contentstream.PDFStreamEngine;
import org.apache.pdfbox.contentstream.operator.DrawObject;
import org.apache.pdfbox.contentstream.operator.Operator;
import org.apache.pdfbox.contentstream.operator.state.Concatenate;
import org.apache.pdfbox.contentstream.operator.state.Restore;
import org.apache.pdfbox.contentstream.operator.state.Save;
import org.apache.pdfbox.contentstream.operator.state.SetGraphicsStateParameters;
import org.apache.pdfbox.contentstream.operator.state.SetMatrix;
import org.apache.pdfbox.contentstream.operator.text.BeginText;
import org.apache.pdfbox.contentstream.operator.text.EndText;
import org.apache.pdfbox.contentstream.operator.text.MoveText;
import org.apache.pdfbox.contentstream.operator.text.MoveTextSetLeading;
import org.apache.pdfbox.contentstream.operator.text.NextLine;
import org.apache.pdfbox.contentstream.operator.text.SetCharSpacing;
import org.apache.pdfbox.contentstream.operator.text.SetFontAndSize;
import org.apache.pdfbox.contentstream.operator.text.SetTextHorizontalScaling;
import org.apache.pdfbox.contentstream.operator.text.SetTextLeading;
import org.apache.pdfbox.contentstream.operator.text.SetTextRenderingMode;
import org.apache.pdfbox.contentstream.operator.text.SetTextRise;
import org.apache.pdfbox.contentstream.operator.text.SetWordSpacing;
import org.apache.pdfbox.contentstream.operator.text.ShowText;
import org.apache.pdfbox.contentstream.operator.text.ShowTextAdjusted;
import org.apache.pdfbox.contentstream.operator.text.ShowTextLine;
import org.apache.pdfbox.contentstream.operator.text.ShowTextLineAndSpace;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.documentinterchange.markedcontent.PDPropertyList;
import org.apache.pdfbox.pdmodel.font.PDFont;
import org.apache.pdfbox.pdmodel.graphics.optionalcontent.PDOptionalContentGroup;
import org.apache.pdfbox.pdmodel.graphics.optionalcontent.PDOptionalContentProperties;
import org.apache.pdfbox.pdmodel.graphics.state.PDGraphicsState;
import org.apache.pdfbox.pdmodel.graphics.state.PDTextState;
import org.apache.pdfbox.pdmodel.graphics.state.RenderingMode;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.util.Matrix;
import org.apache.pdfbox.util.Vector;
import org.jspecify.annotations.Nullable;

/** Runs the drawing instructions of one page, and notes what they draw. */
final class ContentReader extends PDFStreamEngine {
  /** A text that the file gives for more glyphs than a word has would have no true box. */
  private static final int MOST_GLYPHS_REPLACED = 24;

  /** Text that is less opaque than this is meant to be read through. */
  private static final double WATERMARK_OPACITY = 0.5;

  /** In points. Smaller text is faint only to look grey. */
  private static final float SMALLEST_WATERMARK = 20;

  /** A stretch of marked content, which inherits from those around it. */
  private record Mark(boolean isHidden, boolean isStamp, @Nullable String text, int firstGlyph) {}

  private final PageContent content;
  private final ReadLimits limits;
  private final Map<PDFont, Typeface> typefaces;
  private final @Nullable PDOptionalContentProperties layers;
  private final Deque<Mark> outer = new ArrayDeque<>();
  private Mark mark = new Mark(false, false, null, 0);
  private int operators;

  private ContentReader(
      PDDocument document, PDPage page, Map<PDFont, Typeface> typefaces, ReadLimits limits) {
    this.content = new PageContent(DisplayedPage.of(page));
    this.limits = limits;
    this.typefaces = typefaces;
    this.layers = document.getDocumentCatalog().getOCProperties();
    List.of(
            new Save(this),
            new Restore(this),
            new Concatenate(this),
            new SetGraphicsStateParameters(this),
            new DrawObject(this),
            new BeginText(this),
            new EndText(this),
            new SetFontAndSize(this),
            new SetCharSpacing(this),
            new SetWordSpacing(this),
            new SetTextHorizontalScaling(this),
            new SetTextLeading(this),
            new SetTextRenderingMode(this),
            new SetTextRise(this),
            new SetMatrix(this),
            new MoveText(this),
            new MoveTextSetLeading(this),
            new NextLine(this),
            new ShowText(this),
            new ShowTextAdjusted(this),
            new ShowTextLine(this),
            new ShowTextLineAndSpace(this))
        .forEach(this::addOperator);
  }

  /** The typefaces are those that earlier pages used, and gain this page's. */
  static PageContent read(
      PDDocument document, PDPage page, Map<PDFont, Typeface> typefaces, ReadLimits limits)
      throws IOException {
    ContentReader reader = new ContentReader(document, page, typefaces, limits);
    reader.processPage(page);
    for (PDAnnotation annotation : page.getAnnotations()) {
      if (!annotation.isHidden() && !annotation.isNoView()) {
        reader.read(annotation);
      }
    }
    return reader.content;
  }

  /** Comments and links are no part of the page, but what was typed or stamped on it is. */
  private void read(PDAnnotation annotation) throws IOException {
    String kind = String.valueOf(annotation.getSubtype());
    boolean isStamp = kind.equals("Stamp") || kind.equals("Watermark");
    mark = new Mark(isHidden(annotation.getOptionalContent()), isStamp, null, 0);
    outer.clear();
    if (kind.equals("Widget") && !FormField.isSignature(annotation)) {
      FormField.addValue(annotation, content);
    } else if (isStamp || kind.equals("FreeText") || kind.equals("Widget")) {
      showAnnotation(annotation);
    }
  }

  @Override
  protected void processOperator(Operator operator, List<COSBase> operands) throws IOException {
    if (++operators % 256 == 0) {
      limits.checkTime();
    }
    switch (operator.getName()) {
      case "Tj", "TJ" -> content.startString();
      case "BMC", "BDC" -> beginMark(operands);
      case "EMC" -> endMark();
      case "BI" -> content.artwork().drawImage(toUserSpace());
      case "Do" -> {
        if (!operands.isEmpty()
            && operands.get(0) instanceof COSName name
            && getResources().isImageXObject(name)) {
          content.artwork().drawImage(toUserSpace());
        }
      }
      default -> content.artwork().draw(operator.getName(), operands, toUserSpace());
    }
    super.processOperator(operator, operands);
  }

  private Matrix toUserSpace() {
    return getGraphicsState().getCurrentTransformationMatrix();
  }

  private void beginMark(List<COSBase> operands) {
    COSBase given = operands.size() < 2 ? null : operands.get(1);
    PDPropertyList named =
        given instanceof COSName name ? getResources().getProperties(name) : null;
    COSDictionary properties =
        named != null
            ? named.getCOSObject()
            : given instanceof COSDictionary inline ? inline : new COSDictionary();
    outer.push(mark);
    mark =
        new Mark(
            mark.isHidden() || isHidden(named),
            mark.isStamp() || "Watermark".equals(properties.getNameAsString(COSName.SUBTYPE)),
            properties.getString(COSName.ACTUAL_TEXT),
            content.body().size());
  }

  private boolean isHidden(@Nullable PDPropertyList layer) {
    return layers != null
        && layer instanceof PDOptionalContentGroup group
        && !layers.isGroupEnabled(group);
  }

  private void endMark() {
    int glyphs = content.body().size() - mark.firstGlyph();
    if (mark.text() != null && glyphs > 0 && glyphs <= MOST_GLYPHS_REPLACED) {
      content.replaceFrom(mark.firstGlyph(), Typeface.clean(mark.text()));
    }
    mark = outer.isEmpty() ? mark : outer.pop();
  }

  @Override
  protected void showGlyph(Matrix toUserSpace, PDFont font, int code, Vector displacement)
      throws IOException {
    if (mark.isHidden()) {
      return;
    }
    PDGraphicsState state = getGraphicsState();
    if (state.getTextState().getRenderingMode() == RenderingMode.NEITHER) {
      content.noteInvisibleText();
    }
    Typeface typeface = typefaces.computeIfAbsent(font, Typeface::new);
    float advance = displacement.getX();
    if (font.isVertical()) {
      // A column of Chinese or Japanese is a line that runs down the page.
      Vector origin = font.getPositionVector(code);
      toUserSpace.concatenate(new Matrix(0, -1, 1, 0, -origin.getX() - 0.3f, -origin.getY()));
      advance = -displacement.getY();
    } else if (typeface.scale() != 1) {
      toUserSpace.scale(typeface.scale(), typeface.scale());
      advance /= typeface.scale();
    }
    boolean isFaint =
        state.getNonStrokeAlphaConstant() <= WATERMARK_OPACITY
            && toUserSpace.getScalingFactorY() >= SMALLEST_WATERMARK;
    String text = typeface.textOf(font, code);
    if (!text.equals(" ") || !isKerning(advance, state.getTextState())) {
      content.add(text, toUserSpace, advance, mark.isStamp() || isFaint);
    }
  }

  /** Distiller adjusts the letters of a word with spaces, whose width it takes away again. */
  private static boolean isKerning(float widthOfSpace, PDTextState state) {
    float spacing = (state.getWordSpacing() + state.getCharacterSpacing()) / state.getFontSize();
    return spacing < 0 && widthOfSpace + spacing < widthOfSpace / 4;
  }
}
