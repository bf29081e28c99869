package dev.assay.evaluation;

/** The stretch of a row's text that the report marks for one value. */
record Highlight(int start, int end) {}
