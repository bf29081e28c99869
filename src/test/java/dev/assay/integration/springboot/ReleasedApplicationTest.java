package dev.assay.integration.springboot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extractor;
import dev.assay.integration.springboot.BootApp.Stock;
import dev.assay.provider.Provider;
import dev.assay.support.ModularApp;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;

/** An application from before the auto-configuration starts and behaves as it did. */
class ReleasedApplicationTest {
  static class OwnBeans {
    @Bean
    Provider provider() {
      return FakeProvider.replying(Part.BAD, Part.GOOD);
    }

    @Bean
    Provider spare() {
      return FakeProvider.replying();
    }

    @Bean
    Extractor<Part> parts() {
      return Extractor.of(Part.class).withProvider(provider());
    }

    @Bean
    String extractorFactory() {
      return "the application's own";
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"none", "", "nobody:model", "openai", "${missing}"})
  void itsOwnBeansAreLeftAloneWhateverTheEnvironmentHolds(String model) {
    try (var context =
        BootApp.of(OwnBeans.class, Stock.class)
            .variable("ASSAY_MODEL", model)
            .variable("ASSAY_BASE_URL", "no address")
            .variable("ASSAY_TIMEOUT", "soon")
            .variable("ASSAY_MAX_ATTEMPTS", "1")
            .start()) {
      assertThat(BootApp.parts(context).extract("6 hinges").orElseThrow()).isEqualTo(Part.HINGE);
      assertThat(context.getBeansOfType(Extractor.class)).containsOnlyKeys("parts");
      assertThat(context.getBeansOfType(Provider.class)).containsOnlyKeys("provider", "spare");
      assertThat(context.getBeansOfType(Object.class)).containsKey("extractorFactory");
    }
  }

  static class Optionals {
    @Autowired Optional<Extractor<Part>> optional;
    @Autowired ObjectProvider<Extractor<Part>> provided;
    @Autowired Optional<Provider> model;
    @Autowired @Nullable Extractor<Part> nullable;

    @Autowired(required = false)
    Extractor<Part> notRequired;

    @Autowired(required = false)
    List<Extractor<?>> all;
  }

  static class MadeByHand {
    @Bean
    Stock stock() {
      return new Stock(Extractor.of(Part.class));
    }
  }

  record Borrowed(@Value("#{stock.parts()}") Extractor<Part> parts) {}

  @Test
  void withNoModelAndNoExtractorBeanItGetsNone() {
    try (var context = BootApp.of(Optionals.class, MadeByHand.class, Borrowed.class).start()) {
      Optionals bean = context.getBean(Optionals.class);

      assertThat(bean.optional).isEmpty();
      assertThat(bean.provided.getIfAvailable()).isNull();
      assertThat(bean.model).isEmpty();
      assertThat(bean).hasAllNullFieldsOrPropertiesExcept("optional", "provided", "model");
      assertThat(context.getBeansOfType(Extractor.class)).isEmpty();
    }
  }

  static class Wildcard {
    @Bean
    Extractor<?> parts() {
      return Extractor.of(Part.class);
    }
  }

  @Test
  void aBeanThatDoesNotDeclareItsTypeIsStillInjected() {
    Extractor<Part> own = Extractor.of(Part.class);
    try (var declared = BootApp.of(Stock.class, Wildcard.class).start();
        var registered = BootApp.of(Stock.class).instance("parts", own).start()) {
      assertThat(BootApp.parts(declared)).isSameAs(declared.getBean("parts"));
      assertThat(BootApp.parts(registered)).isSameAs(own);
    }
  }

  /** Only an instance can say what it makes, and one made too early would not be injected. */
  static class Untyped implements FactoryBean<Object> {
    @Value("${greeting}")
    String greeting;

    @Override
    public Object getObject() {
      return greeting;
    }

    @Override
    public Class<?> getObjectType() {
      return String.class;
    }
  }

  @Test
  void itsFactoryBeansAreNotMadeEarly() {
    try (var context =
        BootApp.of(Untyped.class, Stock.class, Wildcard.class).property("greeting", "hi").start()) {
      assertThat(context.getBean(String.class)).isEqualTo("hi");
    }
  }

  @Test
  void itStillStartsOnTheModulePath(@TempDir Path folder) throws Exception {
    String application =
        """
        package shop;
        @org.springframework.boot.autoconfigure.EnableAutoConfiguration
        public class Shop {}
        """;
    String statements =
        """
        var context = org.springframework.boot.SpringApplication.run(Shop.class);
        System.out.println("Configured: " + context.containsBean("assayExtractorFactory"));
        """;

    assertThat(
            new ModularApp(folder, Map.of("shop/Shop.java", application), statements)
                .runWithTheRestOnTheClassPath(
                    "requires dev.assay; requires spring.boot; requires spring.boot.autoconfigure;"
                        + " requires spring.context; requires spring.beans; requires spring.core;"
                        + " opens shop;"))
        .endsWith("Configured: false");
  }
}
