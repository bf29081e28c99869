/** A document's text with the map of where each part came from, and the limits on reading it. */
@NullMarked
package dev.assay.internal.document;

import org.jspecify.annotations.NullMarked;
