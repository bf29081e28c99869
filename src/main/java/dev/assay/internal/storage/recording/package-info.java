/** Writes a provider's exchanges to a file, and plays them back. */
@NullMarked
package dev.assay.internal.storage.recording;

import org.jspecify.annotations.NullMarked;
