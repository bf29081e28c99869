package dev.assay.integration.springboot;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extractor;
import dev.assay.TypeToken;
import dev.assay.integration.springboot.BootApp.Stock;
import dev.assay.provider.Provider;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import jakarta.validation.constraints.NotBlank;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Qualifier;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

class InjectionTest {
  record Town(String name) {}

  record Colour(String name) {}

  record Animal(String name) {}

  record Page<T>(List<T> items) {}

  private static BootApp app(Class<?>... sources) {
    return BootApp.of(sources).property("assay.model", "none");
  }

  abstract static class Importer<T> {
    @Autowired Extractor<T> inherited;
  }

  static class Everywhere extends Importer<Town> {
    final Extractor<Part> constructed;
    @Autowired Extractor<List<Part>> list;
    Extractor<Colour> set;

    Everywhere() {
      throw new AssertionError();
    }

    @Autowired
    Everywhere(Extractor<Part> constructed) {
      this.constructed = constructed;
    }

    @Autowired
    void set(Extractor<Colour> colours) {
      this.set = colours;
    }
  }

  @Configuration
  static class Zoo {
    @Bean
    String schemaOfAnimals(Extractor<Animal> animals) {
      return animals.schemaName();
    }
  }

  @Test
  void eachKindOfInjectionPointGetsTheExtractorOfItsType() {
    Provider model = FakeProvider.replying(Part.GOOD, "{\"value\":[" + Part.GOOD + "]}");
    try (var context =
        app(Everywhere.class, Stock.class, Zoo.class)
            .bean("model", Provider.class, model)
            .start()) {
      Everywhere bean = context.getBean(Everywhere.class);

      assertThat(bean.constructed.extract("6 hinges").orElseThrow()).isEqualTo(Part.HINGE);
      assertThat(bean.list.extract("6 hinges").orElseThrow()).containsExactly(Part.HINGE);
      assertThat(bean.inherited.schemaName()).isEqualTo("Town");
      assertThat(bean.set.schemaName()).isEqualTo("Colour");
      assertThat(context.getBean("schemaOfAnimals")).isEqualTo("Animal");
      assertThat(BootApp.parts(context)).isSameAs(bean.constructed);
      assertThat(context.getBeansOfType(Extractor.class)).hasSize(5);
    }
  }

  static class Names implements FactoryBean<String> {
    @Autowired Extractor<Town> towns;

    @Override
    public String getObject() {
      return towns.schemaName();
    }

    @Override
    public Class<?> getObjectType() {
      return String.class;
    }
  }

  @Test
  void aFactoryBeanIsInjectedToo() {
    try (var context = app(Names.class).start()) {
      assertThat(context.getBean(String.class)).isEqualTo("Town");
    }
  }

  static class NoBean {
    @Autowired Extractor<Town> towns;
  }

  @Test
  void anObjectThatIsNoBeanIsInjectedAsATestIs() {
    try (var context = app().start()) {
      NoBean test = new NoBean();
      context.getAutowireCapableBeanFactory().autowireBean(test);

      assertThat(test.towns.schemaName()).isEqualTo("Town");
    }
  }

  static class FromTheFactory {
    @Bean
    Extractor<Part> parts(ExtractorFactory factory) {
      return factory.of(Part.class).withGrounding();
    }

    @Bean
    Extractor<Page<Part>> pages(ExtractorFactory factory) {
      return factory.of(new TypeToken<Page<Part>>() {});
    }
  }

  record Pages(Extractor<Page<Part>> pages) {}

  @Test
  void theApplicationsOwnBeanIsUsedForItsTypeAlone() {
    try (var context = app(FromTheFactory.class, Stock.class, Pages.class, Zoo.class).start()) {
      assertThat(BootApp.parts(context)).isSameAs(context.getBean("parts"));
      assertThat(context.getBean(Pages.class).pages()).isSameAs(context.getBean("pages"));
      assertThat(context.getBeansOfType(Extractor.class).values())
          .extracting(extractor -> extractor.schemaName())
          .hasSize(3)
          .contains("Part", "Animal");
    }
  }

  static class FromThePlainOne {
    @Bean
    Extractor<Part> grounded(Extractor<Part> plain) {
      return plain.withGrounding();
    }
  }

  @Test
  void aBeanThatIsMadeFromThePlainExtractorTakesItsPlace() {
    try (var context = app(Stock.class, FromThePlainOne.class).start()) {
      assertThat(BootApp.parts(context)).isSameAs(context.getBean("grounded"));
    }
  }

  @Test
  void aRuntimeSchemaGetsTheApplicationsModel() {
    Provider model = FakeProvider.replying("{\"n\":\"one\"}");
    try (var context = app().instance("model", model).start()) {
      Extractor<Object> extractor =
          context
              .getBean(ExtractorFactory.class)
              .ofSchema("{\"type\":\"object\",\"properties\":{\"n\":{\"type\":\"string\"}}}");

      assertThat(extractor.extract("one").orElseThrow()).isEqualTo(Map.of("n", "one"));
    }
  }

  record Named(@Qualifier("cheap") Extractor<Part> parts) {}

  record Bounded<T extends Number>(Extractor<T> numbers) {}

  @Test
  void whatOnlyABeanCanFillIsReportedAsAMissingBean() {
    assertThat(List.of(Pages.class, Named.class, Bounded.class))
        .allSatisfy(
            service ->
                assertThat(app(service).failure())
                    .startsWith("No qualifying bean of type 'dev.assay.Extractor<"));
  }

  record Unreadable(Object anything) {}

  record OfUnreadable(Extractor<Unreadable> extractor) {}

  record Constrained(Extractor<List<@NotBlank String>> names) {}

  @Test
  void aTypeThatCannotWorkStopsTheStart() {
    assertThat(app(OfUnreadable.class).failure()).startsWith("Unreadable.anything");
    assertThat(app(Constrained.class).failure()).contains("declare it on a component of a record");
  }
}
