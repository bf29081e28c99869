/** The output schema of an extraction, and the way from JSON to a checked value and back. */
@NullMarked
package dev.assay.internal.schema;

import org.jspecify.annotations.NullMarked;
