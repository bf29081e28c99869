package dev.assay.internal.review;

/** A scored value, and whether it agrees with its label. */
public record JudgedValue(ScoredValue value, boolean correct) {}
