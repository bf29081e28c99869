package dev.assay.internal.schema.compat;

/** One difference between two schemas, at a path such as {@code lines[].price}. */
public record Change(String path, boolean breaking, String description) {}
