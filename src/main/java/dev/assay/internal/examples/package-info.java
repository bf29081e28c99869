/** Labelled rows: which are nearest to an input, and what they say of an answer. */
@NullMarked
package dev.assay.internal.examples;

import org.jspecify.annotations.NullMarked;
