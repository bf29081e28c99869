/** OpenAI's Responses API. */
@NullMarked
package dev.assay.internal.wire.responses;

import org.jspecify.annotations.NullMarked;
