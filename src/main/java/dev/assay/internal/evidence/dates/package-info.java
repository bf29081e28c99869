/** Reads the dates in a text, as any locale writes them. */
@NullMarked
package dev.assay.internal.evidence.dates;

import org.jspecify.annotations.NullMarked;
