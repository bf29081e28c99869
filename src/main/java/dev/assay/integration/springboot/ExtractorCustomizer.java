package dev.assay.integration.springboot;

import dev.assay.Extractor;

/**
 * A bean that changes every extractor that is injected by its type or made by the {@link
 * ExtractorFactory}. Customizers run after the properties have been applied, in their {@code
 * Order}.
 *
 * <pre>{@code
 * ExtractorCustomizer caching = extractor -> extractor.withReplyStore(store);
 * }</pre>
 */
@FunctionalInterface
public interface ExtractorCustomizer {
  /** Returns the extractor, or a copy made by its {@code with…} methods; never another type's. */
  Extractor<?> customize(Extractor<?> extractor);
}
