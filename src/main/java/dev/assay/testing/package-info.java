/** Helps to test code that extracts, with no model and no network. */
@NullMarked
package dev.assay.testing;

import org.jspecify.annotations.NullMarked;
