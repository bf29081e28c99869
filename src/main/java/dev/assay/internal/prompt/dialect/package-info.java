/** Fits a JSON Schema to what a server takes, and undoes that on the reply. */
@NullMarked
package dev.assay.internal.prompt.dialect;

import org.jspecify.annotations.NullMarked;
