/** Which values a person must look at, so that the rest are right at a stated rate. */
@NullMarked
package dev.assay.internal.review;

import org.jspecify.annotations.NullMarked;
