/** Anthropic's Messages API. */
@NullMarked
package dev.assay.internal.wire.anthropic;

import org.jspecify.annotations.NullMarked;
