package dev.assay.integration.springboot;

import dev.assay.provider.HttpProvider;
import dev.assay.provider.Providers;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.bind.BindResult;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.core.env.ConfigurableEnvironment;

/**
 * The {@code assay.*} properties, which {@code spring-configuration-metadata.json} describes. They
 * are no {@code @ConfigurationProperties} bean, since that would be bound at every start, also in
 * an application that has its own use for these names.
 */
final class AssayProperties {
  /** The properties that {@link Providers#fromEnvironment} knows as variables. */
  private static final Map<String, String> VARIABLES =
      Map.of("model", "ASSAY_MODEL", "api-key", "ASSAY_API_KEY", "base-url", "ASSAY_BASE_URL");

  private final ConfigurableEnvironment environment;

  AssayProperties(ConfigurableEnvironment environment) {
    this.environment = environment;
  }

  /** Blank if it is not set. Unlike a binder, this refuses a placeholder that has no value. */
  String text(String name) {
    return environment.getProperty("assay." + name, "").strip();
  }

  /** Gives the target with the property's value set on it, if there is one. */
  <V, T> T apply(String name, Class<V> type, T target, BiFunction<T, V, T> setting) {
    if (text(name).isEmpty()) {
      return target;
    }
    BindResult<V> value = Binder.get(environment).bind("assay." + name, type);
    try {
      return setting.apply(target, value.get());
    } catch (IllegalArgumentException e) {
      throw new IllegalStateException("assay." + name + " cannot be used: " + e.getMessage());
    }
  }

  /** A property that is set, and means something only to {@link #provider()}. */
  Optional<String> providerSetting() {
    return Stream.of("api-key", "base-url", "temperature", "reasoning-effort")
        .filter(name -> !text(name).isEmpty())
        .map(name -> "assay." + name)
        .findFirst();
  }

  /** The model of the properties. What they leave out comes from the vendor's usual variables. */
  HttpProvider provider() {
    Map<String, String> variables = new HashMap<>();
    environment.getSystemEnvironment().forEach((name, value) -> variables.put(name, "" + value));
    VARIABLES.forEach((property, variable) -> variables.put(variable, text(property)));
    HttpProvider provider;
    try {
      provider = Providers.fromEnvironment(variables);
    } catch (IllegalStateException e) {
      throw new IllegalStateException(inSpringsTerms(String.valueOf(e.getMessage())));
    }
    provider = apply("temperature", Double.class, provider, HttpProvider::withTemperature);
    return apply("reasoning-effort", String.class, provider, HttpProvider::withReasoningEffort);
  }

  private static String inSpringsTerms(String message) {
    for (Map.Entry<String, String> each : VARIABLES.entrySet()) {
      message = message.replace(each.getValue(), "assay." + each.getKey());
    }
    return message.replace("use withProvider", "define a ChatModel or Provider bean");
  }
}
