package dev.assay.internal.engine;

import static dev.assay.ExtractionError.Kind.TIMEOUT;

import dev.assay.Input;
import dev.assay.internal.engine.settings.Limits;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Request;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The time, tokens and money that one extraction has left. The parts of a long text share one. */
public final class Budget {
  private final Environment clock;
  private final long start;
  private final Duration timeout;
  private final Duration time;
  private final SpendingLimit own;
  private final @Nullable SpendingLimit ofRun;

  public Budget(Limits limits, Input input, Environment clock, @Nullable SpendingLimit ofRun) {
    this.clock = clock;
    this.start = clock.nanoTime();
    this.timeout = limits.timeout();
    this.time =
        input
            .deadline()
            .map(deadline -> Duration.between(clock.now(), deadline))
            .filter(left -> left.compareTo(timeout) < 0)
            .orElse(timeout);
    this.own = new SpendingLimit("The budget", limits.tokens(), limits.cost());
    this.ofRun = ofRun;
  }

  public Duration timeLeft() {
    return time.minusNanos(clock.nanoTime() - start);
  }

  public boolean isOutOfTime() {
    return timeLeft().isNegative();
  }

  /**
   * Makes the call, unless this budget or the run's is spent. The run's tokens cap no reply, since
   * one that is cut off is paid for and lost.
   */
  public Caller.Result payFor(
      Request wanted, Capabilities model, Function<Request, Caller.Result> call) {
    long room = Math.max(own.tokensLeft(), SpendingLimit.SMALLEST_CAP);
    return own.payFor(
        wanted.withMaxOutputTokens((int) Math.min(wanted.maxOutputTokens(), room)),
        model,
        this,
        ofRun == null ? call : request -> ofRun.payFor(request, model, this, call));
  }

  /** Counts a reply that was paid for earlier, on this extraction's behalf. */
  public void spend(Caller.Replied replied, Capabilities model) {
    limits().forEach(limit -> limit.spend(replied, model));
  }

  /** Why money cannot be counted, if it must be. The models are not looked at otherwise. */
  Optional<Ending> ifUnpriced(Stream<Capabilities> models) {
    return limits()
        .filter(SpendingLimit::isInMoney)
        .findFirst()
        .flatMap(limit -> models.flatMap(model -> limit.ifUnpriced(model).stream()).findFirst());
  }

  private Stream<SpendingLimit> limits() {
    return Stream.concat(Stream.of(own), Stream.ofNullable(ofRun));
  }

  public Ending outOfTime() {
    String limit =
        time.equals(timeout)
            ? "The timeout of " + timeout + " (withTimeout)"
            : "The input's deadline";
    return new Ending(TIMEOUT, limit + " passed");
  }
}
