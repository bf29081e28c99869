/** Shortens the way from a fresh JVM to its first result. */
@NullMarked
package dev.assay.internal.startup;

import org.jspecify.annotations.NullMarked;
