/** Ollama's own API. */
@NullMarked
package dev.assay.internal.wire.ollama;

import org.jspecify.annotations.NullMarked;
