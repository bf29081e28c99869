/** Writes the page on which a person reviews results. Its HTML, CSS and scripts are resources. */
@NullMarked
package dev.assay.internal.reviewpage;

import org.jspecify.annotations.NullMarked;
