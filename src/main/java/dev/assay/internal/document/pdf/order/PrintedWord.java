package dev.assay.internal.document.pdf.order;

/**
 * A word and its place on the page.
 *
 * @param joined whether it follows the word before with no space, as in Chinese
 */
public record PrintedWord(String text, Bounds bounds, boolean joined) {}
