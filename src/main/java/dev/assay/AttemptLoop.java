package dev.assay;

import static dev.assay.ExtractionError.Kind.EMPTY_INPUT;
import static dev.assay.ExtractionError.Kind.INPUT_TOO_LARGE;
import static dev.assay.ExtractionError.Kind.INVALID_OUTPUT;
import static dev.assay.ExtractionError.Kind.MISCONFIGURED;
import static dev.assay.ExtractionError.Kind.PROVIDER_FAILED;
import static dev.assay.ExtractionError.Kind.UNAVAILABLE;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.evidence.Answer;
import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.StopReason;
import java.io.IOException;
import java.time.Duration;
import java.util.Iterator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The logic of one extraction, with no I/O in it: told how the last call went, it answers with the
 * next call or the result.
 */
final class AttemptLoop<T> {
  sealed interface Step<T> {}

  /** Wait, then make this call. */
  record Send<T>(Provider provider, Request request, Duration delay) implements Step<T> {}

  record Done<T>(Extraction<T> result) implements Step<T> {}

  private final Settings<T> settings;
  private final Input input;
  private final Transcript transcript;
  private final Allowance allowance;
  private final Iterator<Provider> fallbacks;
  private @Nullable Dialogue<T> dialogue;

  AttemptLoop(Settings<T> settings, Input input, Allowance allowance) {
    this.settings = settings;
    this.input = input;
    this.transcript = new Transcript(input, settings.labels());
    this.allowance = allowance;
    this.fallbacks = settings.fallbacks.iterator();
  }

  Transcript transcript() {
    return transcript;
  }

  Optional<WireSchema> wire() {
    return dialogue().wire();
  }

  Step<T> start() {
    if (input.isEmpty()) {
      return fail(new Ending(EMPTY_INPUT, "The input is blank"));
    }
    if (input.length() > settings.maxInputLength) {
      return fail(
          new Ending(
              INPUT_TOO_LARGE,
              "The input has "
                  + input.length()
                  + " characters, over the limit of "
                  + settings.maxInputLength
                  + " (withMaxInputLength)"));
    }
    Provider first;
    try {
      first = settings.provider != null ? settings.provider : DefaultProvider.get();
    } catch (IllegalStateException e) {
      return fail(new Ending(MISCONFIGURED, String.valueOf(e.getMessage())));
    }
    return turnTo(first);
  }

  Step<T> onReply(Request request, Reply reply) {
    Duration took = transcript.attemptTime();
    Reading<T> reading = dialogue().read(request, reply);
    transcript.record(request, reply, took, reading);
    allowance.spend(request, reply);
    dialogue().replied();

    if (reading.outcome() instanceof Reading.Accept<T> accept) {
      JsonNode answer = requireNonNull(reading.json());
      return new Done<>(
          transcript.success(
              accept,
              new Answer(answer, settings.task.goal().target().tree()),
              dialogue().changesTo(answer)));
    }
    if (reading.outcome() instanceof Reading.Stop<T> stop) {
      return giveUp(stop.ending());
    }
    if (!dialogue().hasAttemptsLeft()) {
      Ending last =
          reading.outcome() instanceof Reading.Resend<T> resend
              ? resend.ifLast()
              : new Ending(INVALID_OUTPUT, "The reply broke the rules");
      return giveUp(
          last.because("the limit on attempts is " + settings.maxAttempts + " (withMaxAttempts)"));
    }
    if (reading.outcome() instanceof Reading.Repair<T> repair) {
      dialogue().askForRepair(reply, reading, repair);
    } else if (reply.stopReason() == StopReason.TRUNCATED) {
      dialogue().raiseOutputCap();
    }
    return send(Duration.ZERO);
  }

  Step<T> onFailure(Throwable failure) {
    if (failure instanceof IOException) {
      return retry(
          Ending.thrown(
              UNAVAILABLE, "The call failed with " + failure.getClass().getSimpleName(), failure),
          Optional.empty());
    }
    if (!(failure instanceof ProviderException declined)) {
      return giveUp(
          Ending.thrown(
              PROVIDER_FAILED,
              "The provider threw " + failure.getClass().getSimpleName(),
              failure));
    }
    return switch (declined.kind()) {
      case RATE_LIMITED, UNAVAILABLE -> retry(Ending.declined(declined), declined.retryAfter());
      case MODE_REJECTED ->
          dialogue().stepDownAfter(declined)
              ? send(Duration.ZERO)
              : giveUp(Ending.declined(declined).because("no other mode is allowed"));
      default -> giveUp(Ending.declined(declined));
    };
  }

  /** The call was not made, since another one was told to wait for longer than this one can. */
  Step<T> onHeldBack(ProviderException rateLimit) {
    return giveUp(Ending.declined(rateLimit).because("the wait would pass the deadline"));
  }

  Step<T> onTimeout() {
    return fail(allowance.outOfTime());
  }

  Step<T> onCancel() {
    return fail(Ending.CANCELLED);
  }

  private Step<T> retry(Ending ifLast, Optional<Duration> statedWait) {
    if (transcript.transportRetries >= settings.maxTransportRetries) {
      return giveUp(
          ifLast.because(
              "the limit on retries is "
                  + settings.maxTransportRetries
                  + " (withMaxTransportRetries)"));
    }
    Optional<Duration> delay =
        Backoff.before(transcript.transportRetries, statedWait, allowance.timeLeft());
    if (delay.isEmpty()) {
      return giveUp(ifLast.because("the wait for a retry would pass the deadline"));
    }
    transcript.transportRetries++;
    return send(delay.get());
  }

  private Step<T> turnTo(Provider provider) {
    Capabilities model;
    try {
      model = requireNonNull(provider.capabilities(), "capabilities() returned null");
    } catch (RuntimeException e) {
      return onFailure(e);
    }
    transcript.model = model.model();
    transcript.vendor = model.vendor();
    transcript.beginAttempt();
    dialogue = new Dialogue<>(settings, transcript, provider, model);
    return dialogue.open().map(this::giveUp).orElseGet(() -> send(Duration.ZERO));
  }

  private Step<T> send(Duration delay) {
    Optional<Ending> spent = allowance.outOfTokens();
    return spent.isPresent()
        ? fail(spent.get())
        : new Send<>(dialogue().provider(), dialogue().request(allowance.tokensLeft()), delay);
  }

  /**
   * This model is finished with. The next takes over, if there is one and the kind calls for it.
   */
  private Step<T> giveUp(Ending ending) {
    if (!fallbacks.hasNext() || !settings.fallbackKinds.contains(ending.kind())) {
      return fail(ending);
    }
    transcript.fallbacks.add(
        "gave up on " + transcript.model + " with " + ending.kind() + ": " + ending.summary());
    return turnTo(fallbacks.next());
  }

  private Step<T> fail(Ending ending) {
    return new Done<>(transcript.failure(ending));
  }

  private Dialogue<T> dialogue() {
    return requireNonNull(dialogue);
  }
}
