/** A JSON Schema that is given at run time, as the target of an extraction. */
@NullMarked
package dev.assay.internal.schema;

import org.jspecify.annotations.NullMarked;
