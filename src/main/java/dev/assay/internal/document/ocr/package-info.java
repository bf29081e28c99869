/** Reads the image of a page, by Tesseract or by an OCR that the user brings. */
@NullMarked
package dev.assay.internal.document.ocr;

import org.jspecify.annotations.NullMarked;
