/** What an extraction aims at: a schema, and the way from JSON to a checked value and back. */
@NullMarked
package dev.assay.internal.target;

import org.jspecify.annotations.NullMarked;
