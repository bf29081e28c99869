package dev.assay.internal.engine.settings;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Check;
import dev.assay.internal.evidence.Grounding;
import dev.assay.internal.evidence.Leaf;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.examples.ExampleChoice;
import dev.assay.internal.prompt.Prompt;
import dev.assay.provider.Provider;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Everything that an extractor was told. */
public record Settings<T>(
    Prompt<T> prompt,
    Acceptance<T> acceptance,
    ModelChoice models,
    Limits limits,
    Sizes sizes,
    Reporting reporting,
    @Nullable ExampleChoice examples) {

  public static <T> Settings<T> of(Prompt<T> prompt) {
    return new Settings<>(
        prompt,
        Acceptance.defaults(),
        ModelChoice.DEFAULT,
        Limits.DEFAULT,
        Sizes.DEFAULT,
        new Reporting(prompt.output().name(), null, List.of(), null, false, null),
        null);
  }

  public Settings<T> with(Prompt<T> prompt) {
    return new Settings<>(prompt, acceptance, models, limits, sizes, reporting, examples);
  }

  public Settings<T> with(Acceptance<T> acceptance) {
    return new Settings<>(prompt, acceptance, models, limits, sizes, reporting, examples);
  }

  public Settings<T> with(ModelChoice models) {
    return new Settings<>(prompt, acceptance, models, limits, sizes, reporting, examples);
  }

  public Settings<T> with(Limits limits) {
    return new Settings<>(prompt, acceptance, models, limits, sizes, reporting, examples);
  }

  public Settings<T> with(Sizes sizes) {
    return new Settings<>(prompt, acceptance, models, limits, sizes, reporting, examples);
  }

  public Settings<T> with(Reporting reporting) {
    return new Settings<>(prompt, acceptance, models, limits, sizes, reporting, examples);
  }

  public Settings<T> with(ExampleChoice examples) {
    return new Settings<>(prompt, acceptance, models, limits, sizes, reporting, examples);
  }

  /** These settings, with the version of the prompt that the first model is sent. */
  public Settings<T> inEffect() {
    Provider first = models.provider();
    Prompt<T> earlier = prompt.firstVersion().orElse(null);
    try {
      return earlier != null && first != null && first.capabilities().promptVersion() == 1
          ? with(earlier)
          : this;
    } catch (RuntimeException e) {
      return this; // The extraction asks the provider again, and reports this.
    }
  }

  /** The same models and limits for another kind of answer, to which the checks do not apply. */
  public <U> Settings<U> forStep(Prompt<U> other) {
    return new Settings<>(
        other,
        acceptance.withChecks(List.<Check<? super U>>of()),
        models,
        limits,
        sizes,
        reporting,
        examples);
  }

  public boolean grounds() {
    return acceptance.groundsEverything() || prompt.schema().hasGroundedFields();
  }

  /** Holds an answer against its source, as far as the type or the extractor asks for that. */
  public Grounding ground(JsonNode answer, Source source) {
    return grounds()
        ? ground(answer, source, leaf -> false)
        : new Grounding(answer, List.of(), List.of());
  }

  /** The same, and for the suspect values too. */
  public Grounding ground(JsonNode answer, Source source, Predicate<Leaf> suspect) {
    return Grounding.of(
        answer,
        prompt.output().tree(),
        acceptance.groundsEverything() ? leaf -> true : suspect,
        acceptance.exemptions(),
        source);
  }
}
