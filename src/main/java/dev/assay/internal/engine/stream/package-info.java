/** Turns the pieces of a reply into a stream's events. */
@NullMarked
package dev.assay.internal.engine.stream;

import org.jspecify.annotations.NullMarked;
