/** Posts JSON within a time and a size limit. Knows nothing of models or their vendors. */
@NullMarked
package dev.assay.internal.wire.http;

import org.jspecify.annotations.NullMarked;
