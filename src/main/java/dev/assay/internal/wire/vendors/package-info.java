/** The known servers and models, as data. */
@NullMarked
package dev.assay.internal.wire.vendors;

import org.jspecify.annotations.NullMarked;
