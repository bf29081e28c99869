/** Chat Completions. */
@NullMarked
package dev.assay.internal.wire.chat;

import org.jspecify.annotations.NullMarked;
