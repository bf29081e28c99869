package example.boot;

import dev.assay.Extractor;
import dev.assay.TypeOptions;
import dev.assay.monitoring.MicrometerListeners;
import dev.assay.provider.Provider;
import dev.assay.provider.Providers;
import io.micrometer.core.instrument.MeterRegistry;
import jakarta.validation.ValidatorFactory;
import java.time.Duration;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** A service that reads orders from free text. */
@SpringBootApplication
public class Application {
  public static void main(String[] args) {
    SpringApplication.run(Application.class, args);
  }

  /** With no model in the environment, the service does not start, and says what to set. */
  @Bean
  Provider provider() {
    return Providers.fromEnvironment();
  }

  @Bean
  Extractor<Order> orders(Provider provider, ValidatorFactory validators, MeterRegistry meters) {
    return Extractor.of(Order.class, TypeOptions.defaults().withValidatorFactory(validators))
        .withProvider(provider)
        .withTimeout(Duration.ofSeconds(60))
        .withListener(MicrometerListeners.meters(meters));
  }
}
