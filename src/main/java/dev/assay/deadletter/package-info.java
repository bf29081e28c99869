/** A file that keeps failed extractions, and gives them back. */
@NullMarked
package dev.assay.deadletter;

import org.jspecify.annotations.NullMarked;
