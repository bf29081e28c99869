/** Reduces a text to its words, and finds texts and the words of a locale among them. */
@NullMarked
package dev.assay.internal.evidence.texts;

import org.jspecify.annotations.NullMarked;
