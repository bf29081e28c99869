/** Small helpers that know nothing of extraction: threads, and libraries a user may leave out. */
@NullMarked
package dev.assay.internal.support;

import org.jspecify.annotations.NullMarked;
