/** Dates and amounts that a model copies as they are written, and that are converted here. */
@NullMarked
package dev.assay.internal.engine.written;

import org.jspecify.annotations.NullMarked;
