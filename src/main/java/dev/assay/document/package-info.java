/** Reads files as inputs. Start at {@link dev.assay.document.Documents}. */
@NullMarked
package dev.assay.document;

import org.jspecify.annotations.NullMarked;
