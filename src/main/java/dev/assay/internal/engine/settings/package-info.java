/** What an extractor was told, as immutable records. */
@NullMarked
package dev.assay.internal.engine.settings;

import org.jspecify.annotations.NullMarked;
