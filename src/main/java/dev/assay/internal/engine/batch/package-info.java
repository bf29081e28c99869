/** A job that runs its inputs over a reply store, and buys what is missing in batches. */
@NullMarked
package dev.assay.internal.engine.batch;

import org.jspecify.annotations.NullMarked;
