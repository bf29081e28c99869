package dev.assay.internal.engine.settings;

import static java.util.stream.Collectors.joining;

import dev.assay.internal.evidence.confidence.SignalWeights;
import dev.assay.internal.support.json.Fingerprint;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Provider;
import java.util.Collection;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The settings that bear on which values come out, as stored with evaluations and policies. One at
 * its default is left out, so that a new setting does not outdate what is stored.
 */
public final class SettingsSummary {
  public static final String MODEL = "model";

  private final Settings<?> settings;
  private final Settings<?> defaults;
  private final Map<String, String> entries = new TreeMap<>();

  private SettingsSummary(Settings<?> settings) {
    this.settings = settings;
    this.defaults = Settings.of(settings.prompt());
  }

  /** Without a provider there is no entry for the model. */
  public static Map<String, String> of(Settings<?> settings, @Nullable Provider provider) {
    SettingsSummary summary = new SettingsSummary(settings);
    if (provider != null) {
      summary.entries.put(MODEL, describe(provider));
    }
    summary.addPrompt();
    summary.addOthers();
    return Collections.unmodifiableMap(summary.entries);
  }

  private void addPrompt() {
    var prompt = settings.prompt();
    entries.put("schema", prompt.schema().outputFingerprint());
    entries.put("prompt", prompt.fingerprint());
    addIf(!prompt.instructions().isEmpty(), "instructions", Fingerprint.of(prompt.instructions()));
    addIf(prompt.schema().mayAbstain(), "abstention", "on");
    addIf(prompt.schema().boundsAsDescriptions(), "boundsAsDescriptions", "on");
    addIf(prompt.schema().hasGroundedFields(), "groundedFields", "on");
  }

  private void addOthers() {
    add("mode", all -> all.models().mode());
    add(
        "fallbacks",
        all -> all.models().fallbacks().stream().map(SettingsSummary::describe).toList());
    add("fallbackOn", all -> sorted(all.models().fallbackKinds()));
    add("grounding", all -> all.acceptance().groundsEverything());
    add("withoutGrounding", all -> sorted(all.acceptance().exemptions()));
    add("examples", all -> all.examples() == null ? null : all.examples().limits());
    add("checks", all -> all.acceptance().checks().size());
    add("forgiveness", all -> sorted(all.acceptance().forgiveness()));
    addIf(settings.reporting().confidence(), "confidence", SignalWeights.FINGERPRINT);
    add("maxAttempts", all -> all.limits().attempts());
    add("maxOutputTokens", all -> all.sizes().outputTokens());
    add("maxIssuesFedBack", all -> all.sizes().issuesFedBack());
    add("partLength", all -> all.sizes().partLength());
    add("passages", all -> all.sizes().passagesLength());
  }

  private void add(String name, Function<Settings<?>, @Nullable Object> setting) {
    Object value = setting.apply(settings);
    addIf(
        !Objects.equals(value, setting.apply(defaults)),
        name,
        value instanceof Boolean ? "on" : String.valueOf(value));
  }

  private void addIf(boolean isSet, String name, String value) {
    if (isSet) {
      entries.put(name, value);
    }
  }

  private static String sorted(Collection<?> items) {
    return items.stream().map(Object::toString).sorted().collect(joining(", ", "[", "]"));
  }

  private static String describe(Provider provider) {
    try {
      Capabilities model = provider.capabilities();
      return model.model()
          + (model.isDeterministic() ? " (deterministic)" : "")
          + (model.optionsLabel().isEmpty() ? "" : " with " + model.optionsLabel())
          + (model.constrainsDecoding() ? " (constrains decoding)" : "");
    } catch (RuntimeException e) {
      // The extraction reports this as its own error.
      return "unknown";
    }
  }
}
