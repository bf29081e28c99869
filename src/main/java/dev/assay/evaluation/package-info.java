/**
 * Measures an extractor on labelled rows, and tells whether a change made it worse. Start at {@link
 * dev.assay.evaluation.Evaluation}.
 */
@NullMarked
package dev.assay.evaluation;

import org.jspecify.annotations.NullMarked;
