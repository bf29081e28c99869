/** What the wire formats share. Each has a folder here. */
@NullMarked
package dev.assay.internal.wire;

import org.jspecify.annotations.NullMarked;
