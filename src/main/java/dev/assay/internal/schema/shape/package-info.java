/**
 * The shape of a Java type in JSON. One {@link dev.assay.internal.schema.shape.Shape} gives the
 * schema, the check, the binding and the paths, so they cannot disagree.
 */
@NullMarked
package dev.assay.internal.schema.shape;

import org.jspecify.annotations.NullMarked;
