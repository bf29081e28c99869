/** Tells a file's format by its content, and reads it with the library for that format. */
@NullMarked
package dev.assay.internal.document.formats;

import org.jspecify.annotations.NullMarked;
