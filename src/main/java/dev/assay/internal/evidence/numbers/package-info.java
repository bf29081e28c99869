/** Reads the numbers and currencies in a text, as any locale writes them. */
@NullMarked
package dev.assay.internal.evidence.numbers;

import org.jspecify.annotations.NullMarked;
