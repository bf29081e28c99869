/**
 * Puts the glyphs of a page in the order in which a person reads them. It is geometry alone, in
 * points from the top left corner of the page as displayed, and knows nothing of PDFBox.
 */
@NullMarked
package dev.assay.internal.document.pdf.order;

import org.jspecify.annotations.NullMarked;
