package dev.assay.internal.document.pdf.order;

/** An upright rectangle, in points. */
public record Bounds(float left, float top, float right, float bottom) {}
