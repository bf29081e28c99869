/** Bean Validation: what its constraints say in a schema, and what they find in a value. */
@NullMarked
package dev.assay.internal.schema.rules;

import org.jspecify.annotations.NullMarked;
