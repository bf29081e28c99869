/** Extraction through a Spring AI {@code ChatModel}. */
@NullMarked
package dev.assay.integration.springai;

import org.jspecify.annotations.NullMarked;
