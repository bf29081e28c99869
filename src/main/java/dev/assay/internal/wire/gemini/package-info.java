/** The Gemini API. */
@NullMarked
package dev.assay.internal.wire.gemini;

import org.jspecify.annotations.NullMarked;
