/** Libraries that a user may leave out. */
@NullMarked
package dev.assay.internal.optional;

import org.jspecify.annotations.NullMarked;
