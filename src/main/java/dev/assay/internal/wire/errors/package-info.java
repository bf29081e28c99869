/** Decides what a server's error means. */
@NullMarked
package dev.assay.internal.wire.errors;

import org.jspecify.annotations.NullMarked;
