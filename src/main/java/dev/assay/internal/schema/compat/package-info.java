/** Tells whether every value that met one JSON Schema still meets another, and what changed. */
@NullMarked
package dev.assay.internal.schema.compat;

import org.jspecify.annotations.NullMarked;
