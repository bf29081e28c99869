/** Keeps replies in a database, each under a key made of its request. */
@NullMarked
package dev.assay.internal.storage.replies;

import org.jspecify.annotations.NullMarked;
