package dev.assay.integration.springboot;

import static java.util.Objects.requireNonNull;

import dev.assay.ExtractionListener;
import dev.assay.Extractor;
import dev.assay.TypeOptions;
import dev.assay.monitoring.MicrometerListeners;
import dev.assay.provider.Provider;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import jakarta.validation.Validation;
import jakarta.validation.ValidatorFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.hibernate.validator.HibernateValidator;
import org.hibernate.validator.messageinterpolation.ParameterMessageInterpolator;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.validation.beanvalidation.OptionalValidatorFactoryBean;
import org.springframework.validation.beanvalidation.SpringConstraintValidatorFactory;

/** What an application gives each of its extractors. */
final class ApplicationDefaults {
  private final AssayProperties properties;
  private final Provider provider;
  private final TypeOptions typeOptions;
  private final List<ExtractionListener> listeners;
  private final List<ExtractorCustomizer> customizers;

  ApplicationDefaults(
      ConfigurableListableBeanFactory factory, ConfigurableEnvironment environment) {
    BeanLookup beans = new BeanLookup(factory);
    this.properties = new AssayProperties(environment);
    this.provider = new ApplicationModel(beans, properties).provider();
    this.typeOptions =
        beans
            .one(TypeOptions.class)
            .orElse(TypeOptions.defaults())
            .withValidatorFactory(validatorFactory(beans));
    this.listeners = micrometerListeners(beans);
    this.customizers = factory.getBeanProvider(ExtractorCustomizer.class).orderedStream().toList();
  }

  @SuppressWarnings("unchecked") // A customizer returns a copy of what it is given.
  <T> Extractor<T> apply(Function<TypeOptions, Extractor<T>> plain) {
    Extractor<T> extractor = withLimits(plain.apply(typeOptions).withProvider(provider));
    for (ExtractionListener listener : listeners) {
      extractor = extractor.withListener(listener);
    }
    for (ExtractorCustomizer customizer : customizers) {
      extractor =
          (Extractor<T>)
              requireNonNull(customizer.customize(extractor), "An ExtractorCustomizer gave null");
    }
    return extractor;
  }

  private <T> Extractor<T> withLimits(Extractor<T> extractor) {
    extractor = properties.apply("timeout", Duration.class, extractor, Extractor::withTimeout);
    extractor =
        properties.apply("max-attempts", Integer.class, extractor, Extractor::withMaxAttempts);
    extractor =
        properties.apply(
            "max-transport-retries", Integer.class, extractor, Extractor::withMaxTransportRetries);
    return properties.apply(
        "max-output-tokens", Integer.class, extractor, Extractor::withMaxOutputTokens);
  }

  /** The application's own, or else one that also injects beans into constraint validators. */
  private static ValidatorFactory validatorFactory(BeanLookup beans) {
    List<String> names = new ArrayList<>(beans.namesOf(ValidatorFactory.class));
    // Without the validation starter, the web layer has one of these that has failed to start.
    names.removeAll(beans.namesOf(OptionalValidatorFactoryBean.class));
    return beans
        .choose(names, "ValidatorFactory", "")
        .map(name -> beans.factory().getBean(name, ValidatorFactory.class))
        .orElseGet(
            () ->
                Validation.byProvider(HibernateValidator.class)
                    .configure()
                    .constraintValidatorFactory(
                        new SpringConstraintValidatorFactory(beans.factory()))
                    .messageInterpolator(new ParameterMessageInterpolator())
                    .buildValidatorFactory());
  }

  private static List<ExtractionListener> micrometerListeners(BeanLookup beans) {
    List<ExtractionListener> listeners = new ArrayList<>();
    if (BeanLookup.hasClass("io.micrometer.core.instrument.MeterRegistry")) {
      beans.one(MeterRegistry.class).map(MicrometerListeners::meters).ifPresent(listeners::add);
    }
    if (BeanLookup.hasClass("io.micrometer.observation.ObservationRegistry")) {
      beans
          .one(ObservationRegistry.class)
          .map(MicrometerListeners::observations)
          .ifPresent(listeners::add);
    }
    return List.copyOf(listeners);
  }
}
