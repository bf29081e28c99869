package dev.assay.integration.springboot;

import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnExpression;
import org.springframework.context.annotation.Bean;
import org.springframework.core.env.ConfigurableEnvironment;

/**
 * Lets a Spring Boot application inject {@code Extractor<Invoice>}, {@code
 * Extractor<List<Invoice>>} or an {@link ExtractorFactory}.
 *
 * <p>An extractor bean is added only for a required injection point that none of the application's
 * own beans fills. No property is read and no model is chosen until that bean, or another extractor
 * of the factory, is made. Name this class to exclude it, or to import it into a test slice.
 *
 * <p>It does nothing if Assay is on the module path.
 */
@AutoConfiguration
// Assay's module may not read Spring's. Only an expression can ask without loading a class of ours
// that needs to.
@ConditionalOnExpression("!T(dev.assay.Extractor).getModule().isNamed()")
public final class AssayAutoConfiguration {
  static final String FACTORY_BEAN = "assayExtractorFactory";

  AssayAutoConfiguration() {}

  @Bean(FACTORY_BEAN)
  static ExtractorFactory assayExtractorFactory(
      ConfigurableListableBeanFactory beans, ConfigurableEnvironment environment) {
    return new ExtractorFactory(beans, environment);
  }

  /** Injecting anything this early would make the application's factory beans before their time. */
  @Bean
  static ExtractorRegistrar assayExtractorRegistrar() {
    return new ExtractorRegistrar();
  }
}
