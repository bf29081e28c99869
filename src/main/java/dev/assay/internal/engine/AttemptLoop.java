package dev.assay.internal.engine;

import static dev.assay.ExtractionError.Kind.EMPTY_INPUT;
import static dev.assay.ExtractionError.Kind.INPUT_TOO_LARGE;
import static dev.assay.ExtractionError.Kind.MISCONFIGURED;
import static java.util.Objects.requireNonNull;

import dev.assay.Input;
import dev.assay.internal.document.Layout;
import dev.assay.internal.engine.settings.ModelChoice;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Provider;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Asks until an answer is accepted: repairs while attempts are left, and then falls back. */
public final class AttemptLoop<T> {
  private final Session<T> session;
  private final List<Strategy> strategies;
  private final ModelChoice models;
  private int fallbacksUsed;
  private @Nullable Conversation<T> conversation;

  AttemptLoop(Session<T> session, List<Strategy> strategies) {
    this.session = session;
    this.strategies = strategies;
    this.models = session.settings().models();
  }

  /** Whether there is nothing to read. A byte order mark or a no-break space is nothing. */
  public static boolean isBlank(Input input) {
    return input.attachments().isEmpty() && isBlank(input.text());
  }

  private static boolean isBlank(String text) {
    return text.chars()
        .allMatch(
            c ->
                Character.isWhitespace(c)
                    || Character.isSpaceChar(c)
                    || Character.getType(c) == Character.FORMAT);
  }

  Outcome<T> run() {
    Optional<Ending> unfit = faultOf(session.input()).or(this::ifFallbackIsUnpriced);
    if (unfit.isPresent()) {
      return session.failed(unfit.get());
    }
    while (true) {
      Outcome<T> outcome = askFrom(0);
      if (outcome instanceof Outcome.Invalid<T> invalid) {
        Optional<Ending> last = conversation().askForRepair(invalid);
        if (last.isEmpty()) {
          continue;
        }
        outcome = new Outcome.Stopped<>(last.get());
      }
      if (!(outcome instanceof Outcome.Stopped<T> stopped)) {
        return outcome;
      }
      if (!fallBackAfter(stopped.ending())) {
        return session.failed(stopped.ending());
      }
    }
  }

  Conversation<T> conversation() {
    return requireNonNull(conversation);
  }

  private Optional<Ending> faultOf(Input input) {
    if (Layout.of(input).failure().isPresent()) {
      return Layout.of(input).failure().map(Ending::of);
    }
    if (isBlank(input)) {
      return Optional.of(new Ending(EMPTY_INPUT, "The input is blank"));
    }
    if (session.purpose() == Purpose.ANSWER
        && session.settings().grounds()
        && isBlank(input.text())) {
      return Optional.of(
          new Ending(
              EMPTY_INPUT,
              "Grounding looks for each value in the input's text, and this input has only"
                  + " attachments; give it their text too, or leave out withGrounding and"
                  + " @Grounded"));
    }
    long length = (long) input.text().length() + input.context().orElse("").length();
    int limit = session.settings().sizes().inputLength();
    return length <= limit
        ? Optional.empty()
        : Optional.of(
            new Ending(
                INPUT_TOO_LARGE,
                "The input has "
                    + length
                    + " characters, over the limit of "
                    + limit
                    + " (withMaxInputLength)"));
  }

  /** That must not wait for the first outage to show. */
  private Optional<Ending> ifFallbackIsUnpriced() {
    try {
      return session.budget().ifUnpriced(models.fallbacks().stream().map(Provider::capabilities));
    } catch (RuntimeException e) {
      return Optional.of(Ending.ofCall(e));
    }
  }

  private Outcome<T> askFrom(int strategy) {
    if (strategy < strategies.size()) {
      return strategies.get(strategy).answer(session, () -> askFrom(strategy + 1));
    }
    return conversation == null ? askNextModel() : conversation.ask();
  }

  private Outcome<T> askNextModel() {
    Provider provider =
        fallbacksUsed == 0 ? models.provider() : models.fallbacks().get(fallbacksUsed - 1);
    try {
      provider = provider != null ? provider : session.environment().defaultProvider();
    } catch (IllegalStateException e) {
      return session.failed(new Ending(MISCONFIGURED, String.valueOf(e.getMessage())));
    }
    Capabilities model;
    try {
      model = requireNonNull(provider.capabilities(), "capabilities() returned null");
    } catch (RuntimeException e) {
      return new Outcome.Stopped<>(Ending.ofCall(e));
    }
    Optional<Ending> unpriced = session.budget().ifUnpriced(Stream.of(model));
    if (unpriced.isPresent()) {
      return session.failed(unpriced.get());
    }
    conversation = new Conversation<>(session, provider, model);
    return conversation.open();
  }

  private boolean fallBackAfter(Ending ending) {
    if (fallbacksUsed == models.fallbacks().size()
        || !models.fallbackKinds().contains(ending.kind())) {
      return false;
    }
    TraceBuilder trace = session.trace();
    trace.fallbacks.add(
        "gave up on " + trace.model + " with " + ending.kind() + ": " + ending.summary());
    fallbacksUsed++;
    conversation = null;
    return true;
  }
}
