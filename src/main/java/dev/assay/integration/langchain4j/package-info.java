/** Extraction through a LangChain4j {@code ChatModel}. */
@NullMarked
package dev.assay.integration.langchain4j;

import org.jspecify.annotations.NullMarked;
