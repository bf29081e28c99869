/** A JSON Schema that is given at run time. */
@NullMarked
package dev.assay.internal.schema.runtime;

import org.jspecify.annotations.NullMarked;
