/** Splits a long text into parts, and merges what was found in each. */
@NullMarked
package dev.assay.internal.engine.parts;

import org.jspecify.annotations.NullMarked;
