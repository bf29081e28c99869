/** Finds where in a text a value came from, by looking and not by asking a model. */
@NullMarked
package dev.assay.internal.evidence;

import org.jspecify.annotations.NullMarked;
