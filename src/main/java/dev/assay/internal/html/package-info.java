/** Builds pages in which text can never become markup. */
@NullMarked
package dev.assay.internal.html;

import org.jspecify.annotations.NullMarked;
