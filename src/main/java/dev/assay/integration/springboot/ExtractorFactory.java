package dev.assay.integration.springboot;

import dev.assay.Extractor;
import dev.assay.TypeToken;
import java.util.List;
import java.util.function.Supplier;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.util.function.SingletonSupplier;

/**
 * The bean that makes extractors with the application's model, validator, meters, observations,
 * {@code assay.*} properties and {@link ExtractorCustomizer}s. It is thread-safe.
 *
 * <pre>{@code
 * Extractor<Invoice> invoices = factory.of(Invoice.class).withGrounding();
 * }</pre>
 *
 * <p>The model is the first of these that the application has: a {@code Provider} bean, the
 * property {@code assay.model}, a {@code ChatModel} bean of Spring AI or LangChain4j, or one
 * vendor's key in the environment. Each method throws an {@link IllegalStateException} that says
 * what to set if there is none, if there are several beans and none is primary, or if a property
 * cannot be used.
 */
public final class ExtractorFactory {
  private final Supplier<ApplicationDefaults> defaults;

  ExtractorFactory(ConfigurableListableBeanFactory beans, ConfigurableEnvironment environment) {
    // An application that never asks for an extractor must start, whatever it has configured.
    this.defaults = SingletonSupplier.of(() -> new ApplicationDefaults(beans, environment));
  }

  /** Like {@link Extractor#of(Class)}, configured for the application. */
  public <T> Extractor<T> of(Class<T> type) {
    return defaults.get().apply(options -> Extractor.of(type, options));
  }

  /** Like {@link Extractor#of(TypeToken)}, configured for the application. */
  public <T> Extractor<T> of(TypeToken<T> type) {
    return defaults.get().apply(options -> Extractor.of(type, options));
  }

  /** Like {@link Extractor#listOf(Class)}, configured for the application. */
  public <E> Extractor<List<E>> listOf(Class<E> element) {
    return defaults.get().apply(options -> Extractor.listOf(element, options));
  }

  /** Like {@link Extractor#ofSchema}, configured for the application. */
  public Extractor<Object> ofSchema(String jsonSchema) {
    return defaults.get().apply(options -> Extractor.ofSchema(jsonSchema));
  }
}
