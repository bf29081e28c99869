package dev.assay.integration.springboot;

import dev.assay.Extractor;
import dev.assay.support.Part;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.beans.factory.config.BeanDefinitionCustomizer;
import org.springframework.boot.Banner;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.WebApplicationType;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.context.ApplicationContextInitializer;
import org.springframework.context.ConfigurableApplicationContext;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.StandardEnvironment;

/** A real Boot application, which sees none of this machine's environment variables. */
final class BootApp {
  @EnableAutoConfiguration
  static class Main {}

  /** A service that injects an extractor. */
  record Stock(Extractor<Part> parts) {}

  private final SpringApplication application = new SpringApplication(Main.class);
  private final Map<String, Object> variables = new HashMap<>();
  private final List<String> arguments = new ArrayList<>();

  static BootApp of(Class<?>... sources) {
    BootApp app = new BootApp();
    app.application.addPrimarySources(List.of(sources));
    return app;
  }

  BootApp property(String name, String value) {
    arguments.add("--" + name + "=" + value);
    return this;
  }

  BootApp variable(String name, String value) {
    variables.put(name, value);
    return this;
  }

  <B> BootApp bean(String name, Class<B> type, B bean, BeanDefinitionCustomizer... customizers) {
    application.addInitializers(
        (ApplicationContextInitializer<GenericApplicationContext>)
            context -> context.registerBean(name, type, () -> bean, customizers));
    return this;
  }

  BootApp instance(String name, Object bean) {
    application.addInitializers(context -> context.getBeanFactory().registerSingleton(name, bean));
    return this;
  }

  ConfigurableApplicationContext start() {
    application.setEnvironment(
        new StandardEnvironment() {
          @Override
          public Map<String, Object> getSystemEnvironment() {
            return variables;
          }
        });
    application.setListeners(List.of()); // One of them would reconfigure every test's logging.
    application.setWebApplicationType(WebApplicationType.NONE);
    application.setBannerMode(Banner.Mode.OFF);
    application.setRegisterShutdownHook(false);
    return application.run(arguments.toArray(String[]::new));
  }

  /** Why it does not start. */
  String failure() {
    try {
      start().close();
    } catch (RuntimeException e) {
      return NestedExceptionUtils.getMostSpecificCause(e).getMessage();
    }
    throw new AssertionError("The application started");
  }

  static Extractor<Part> parts(ConfigurableApplicationContext context) {
    return context.getBean(Stock.class).parts();
  }
}
