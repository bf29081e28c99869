/** Vertex AI, which serves Gemini and Claude on routes of its own. */
@NullMarked
package dev.assay.internal.wire.vertex;

import org.jspecify.annotations.NullMarked;
