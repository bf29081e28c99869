package dev.assay.internal.evidence.confidence;

import java.util.Set;

/**
 * What happened on the way to an answer, by path.
 *
 * @param repaired the values that differ from a rejected answer's, after any kind of question
 */
public record History(
    Set<String> dropped,
    Set<String> repaired,
    Set<String> conflicts,
    Set<String> defaults,
    Likelihoods likelihoods) {}
