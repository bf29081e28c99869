/** Judges an answer against its label, and a difference between two runs against chance. */
@NullMarked
package dev.assay.internal.scoring;

import org.jspecify.annotations.NullMarked;
