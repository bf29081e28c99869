/**
 * Turns text into a validated Java value with a language model, or into a typed error. Start at
 * {@link dev.assay.Extractor}.
 */
@NullMarked
package dev.assay;

import org.jspecify.annotations.NullMarked;
