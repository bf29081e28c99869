/** Makes a call in any format. */
@NullMarked
package dev.assay.internal.wire.client;

import org.jspecify.annotations.NullMarked;
