/** The attempt loop. It has no I/O, thread, clock or chance of its own: all are passed in. */
@NullMarked
package dev.assay.internal.engine;

import org.jspecify.annotations.NullMarked;
