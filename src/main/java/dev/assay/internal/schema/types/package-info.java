/** Reads a Java type into a shape, from what Jackson and Bean Validation know of it. */
@NullMarked
package dev.assay.internal.schema.types;

import org.jspecify.annotations.NullMarked;
