/** What the engine asks of a vendor's batch API, in no vendor's terms. */
@NullMarked
package dev.assay.internal.batch;

import org.jspecify.annotations.NullMarked;
