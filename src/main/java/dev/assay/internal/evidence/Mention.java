package dev.assay.internal.evidence;

import dev.assay.Span;

/** A value that a stretch of text can be read as. One stretch may have several readings. */
record Mention<V>(V value, Span place) {}
