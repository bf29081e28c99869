package dev.assay.integration.springboot;

import static dev.assay.support.Results.errorOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.ExtractionError.Kind;
import dev.assay.Extractor;
import dev.assay.TypeOptions;
import dev.assay.integration.springboot.BootApp.Stock;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Provider;
import dev.assay.support.ModelServer;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.micrometer.observation.ObservationRegistry;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import jakarta.validation.constraints.Past;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.hibernate.validator.messageinterpolation.ParameterMessageInterpolator;
import org.junit.jupiter.api.Test;
import org.springframework.context.annotation.Bean;
import org.springframework.core.annotation.Order;
import org.springframework.validation.beanvalidation.LocalValidatorFactoryBean;
import org.springframework.validation.beanvalidation.OptionalValidatorFactoryBean;

class ApplicationDefaultsTest {
  record Catalog(Set<String> products) {}

  @Constraint(validatedBy = Lookup.class)
  @Retention(RetentionPolicy.RUNTIME)
  @interface InCatalog {
    String message() default "must be in the catalog";

    Class<?>[] groups() default {};

    Class<? extends Payload>[] payload() default {};
  }

  record Lookup(Catalog catalog) implements ConstraintValidator<InCatalog, String> {
    @Override
    public boolean isValid(String product, ConstraintValidatorContext context) {
      return catalog.products().contains(product);
    }
  }

  record Sale(@InCatalog String product, @Past LocalDate day) {}

  record Sales(Extractor<Sale> extractor) {}

  /** What is wrong with a sale of an unknown product in 2001. */
  private static List<String> issuesOfASale(BootApp app) {
    try (var context =
        app.instance("catalog", new Catalog(Set.of("rope")))
            .instance("model", FakeProvider.replying("{\"product\":\"x\",\"day\":\"2001-01-01\"}"))
            .property("assay.max-attempts", "1")
            .start()) {
      return errorOf(context.getBean(Sales.class).extractor().extract("x")).issues().stream()
          .map(issue -> issue.path())
          .toList();
    }
  }

  static class ValidatorOfTheYear2000 {
    @Bean
    LocalValidatorFactoryBean validator() {
      var validator = new LocalValidatorFactoryBean();
      validator.setMessageInterpolator(new ParameterMessageInterpolator());
      validator.setConfigurationInitializer(
          configuration ->
              configuration.clockProvider(
                  () -> Clock.fixed(Instant.parse("2000-01-01T00:00:00Z"), ZoneOffset.UTC)));
      return validator;
    }
  }

  @Test
  void theApplicationsValidatorIsUsed() {
    assertThat(issuesOfASale(BootApp.of(Sales.class, ValidatorOfTheYear2000.class)))
        .containsExactlyInAnyOrder("product", "day");
  }

  @Test
  void withoutOneAConstraintStillGetsItsBeans() {
    assertThat(issuesOfASale(BootApp.of(Sales.class))).containsExactly("product");
  }

  @Test
  void theWebLayersValidatorThatFailedToStartIsNotUsed() {
    assertThat(issuesOfASale(BootApp.of(Sales.class, OptionalValidatorFactoryBean.class)))
        .containsExactly("product");
  }

  @Test
  void extractionsAreMeteredAndObserved() {
    MeterRegistry meters = new SimpleMeterRegistry();
    ObservationRegistry observations = ObservationRegistry.create();
    List<String> observed = new ArrayList<>();
    observations.observationConfig().observationHandler(context -> observed.add(context.getName()));
    try (var context =
        BootApp.of(Stock.class)
            .instance("model", FakeProvider.replying(Part.BAD, Part.GOOD))
            .instance("meters", meters)
            .instance("observations", observations)
            .start()) {
      BootApp.parts(context).extract("6 hinges");

      assertThat(meters.get("assay.results").tag("outcome", "REPAIRED").timer().count()).isOne();
      assertThat(observed).containsExactly("assay.extraction", "assay.call", "assay.call");
    }
  }

  private static BootApp calling(ModelServer server) {
    return BootApp.of(Stock.class)
        .property("assay.model", "compatible:m")
        .property("assay.base-url", server.url());
  }

  @Test
  void theLimitsApply() {
    try (var server = ModelServer.start(ModelServer.error(503, "down"));
        var context =
            calling(server)
                .variable("ASSAY_MAX_TRANSPORT_RETRIES", "0")
                .property("assay.max-output-tokens", "77")
                .start()) {
      assertThat(errorOf(BootApp.parts(context).extract("x")).kind()).isEqualTo(Kind.UNAVAILABLE);
      assertThat(server.requests()).hasSize(1);
      assertThat(server.body(0).get("max_tokens").asInt()).isEqualTo(77);
    }
    try (var server = ModelServer.start(ModelServer.stall());
        var context = calling(server).property("assay.timeout", "50ms").start()) {
      assertThat(errorOf(BootApp.parts(context).extract("x")).kind()).isEqualTo(Kind.TIMEOUT);
    }
  }

  @Test
  void aLimitOutOfRangeNamesItsProperty() {
    assertThat(
            BootApp.of(Stock.class)
                .property("assay.model", "none")
                .property("assay.max-attempts", "0")
                .failure())
        .isEqualTo("assay.max-attempts cannot be used: attempts must be at least 1, got 0");
  }

  static class Customizers {
    @Bean
    @Order(2)
    ExtractorCustomizer last() {
      return extractor -> extractor.withMaxAttempts(2);
    }

    @Bean
    @Order(1)
    ExtractorCustomizer first() {
      return extractor -> extractor.withMaxAttempts(5).withInstructions("Count boxes as six.");
    }
  }

  @Test
  void customizersFollowThePropertiesInTheirOrder() {
    FakeProvider model = FakeProvider.replying(Part.BAD, Part.BAD.replace("0", "-1"), Part.GOOD);
    try (var context =
        BootApp.of(Stock.class, Customizers.class)
            .bean("model", Provider.class, model)
            .property("assay.max-attempts", "1")
            .start()) {
      BootApp.parts(context).extract("a box of hinges");

      assertThat(model.requests()).hasSize(2);
      assertThat(model.requests().get(0).system()).contains("Count boxes as six.");
    }
  }

  record Code(String value) {}

  record Coded(Code code) {}

  @Test
  void aTypeOptionsBeanIsUsed() {
    try (var context =
        BootApp.of()
            .instance("options", TypeOptions.defaults().withScalar(Code.class, "a code", Code::new))
            .instance("model", FakeProvider.replying("{\"code\":\"A1\"}"))
            .start()) {
      Extractor<Coded> codes = context.getBean(ExtractorFactory.class).of(Coded.class);

      assertThat(codes.extract("A1").orElseThrow()).isEqualTo(new Coded(new Code("A1")));
    }
  }

  @Test
  void eachPropertyThatAnIdeOffersIsReadAndDocumented() throws IOException {
    JsonNode metadata =
        Json.read(
            Files.readString(
                Path.of("src/main/resources/META-INF/spring-configuration-metadata.json")));
    String manual = Files.readString(Path.of("docs/frameworks.md"));

    assertThat(metadata.findValuesAsText("name"))
        .hasSize(9)
        .allSatisfy(
            name -> {
              BootApp app = BootApp.of(Stock.class).variable("ASSAY_MODEL", "ollama:m");
              assertThat(app.property(name, "${unset}").failure()).contains("placeholder 'unset'");
              assertThat(manual).contains("| `" + name + "` |");
            });
  }
}
