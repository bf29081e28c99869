/** The batch APIs of OpenAI and Anthropic. */
@NullMarked
package dev.assay.internal.wire.batch;

import org.jspecify.annotations.NullMarked;
