/** Reads PDF files with Apache PDFBox, which must be present before a class here is loaded. */
@NullMarked
package dev.assay.internal.document.pdf;

import org.jspecify.annotations.NullMarked;
