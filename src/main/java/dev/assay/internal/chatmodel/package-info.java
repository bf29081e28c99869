/** What the adapters of Spring AI's and LangChain4j's chat models share. */
@NullMarked
package dev.assay.internal.chatmodel;

import org.jspecify.annotations.NullMarked;
