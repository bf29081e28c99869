/** How far each value of an answer can be trusted: the signals, and their weights. */
@NullMarked
package dev.assay.internal.evidence.confidence;

import org.jspecify.annotations.NullMarked;
