/** A store of replies, so that no request is paid for twice. */
@NullMarked
package dev.assay.store;

import org.jspecify.annotations.NullMarked;
