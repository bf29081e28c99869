/** Everything that Assay says to a model. The user's text is only ever concatenated. */
@NullMarked
package dev.assay.internal.prompt;

import org.jspecify.annotations.NullMarked;
