package dev.assay.internal.engine;

import static dev.assay.ExtractionError.Kind.RATE_LIMITED;
import static dev.assay.ExtractionError.Kind.UNAVAILABLE;

import dev.assay.internal.engine.settings.ModelChoice;
import dev.assay.internal.support.AlreadyRetried;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Request;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes a call again after an outage or a rate limit, and works out how long to wait first. */
final class Retries {
  private static final long FIRST_MILLIS = 500;
  private static final int MOST_DOUBLINGS = 4;

  private Retries() {}

  /** Gives a reply, or gives up. Each call is paid for anew, as the budget may have shrunk. */
  static Caller.Result call(Session<?> session, Capabilities model, Caller.Order order) {
    int limit = session.settings().limits().transportRetries();
    Duration delay = Duration.ZERO;
    while (true) {
      Duration leftBefore = session.budget().timeLeft().minus(delay);
      Caller.Result result = callAfter(delay, session, model, order);
      if (!(result instanceof Caller.Threw threw)) {
        return result;
      }
      Ending ending = Ending.ofCall(threw.failure());
      if (ending.kind() != RATE_LIMITED && ending.kind() != UNAVAILABLE) {
        return new Caller.GaveUp(ending);
      }
      if (AlreadyRetried.marks(threw.failure())) {
        return new Caller.GaveUp(ending.because("the chat model's client has already retried"));
      }
      if (session.trace().transportRetries >= limit) {
        return new Caller.GaveUp(
            ending.because("the limit on retries is " + limit + " (withMaxTransportRetries)"));
      }
      if (wouldStarveFallback(session, ending, leftBefore)) {
        return new Caller.GaveUp(ending.because("a retry could use up the fallback's time"));
      }
      delay = backoff(session, ending.retryAfter());
      if (delay == null) {
        return new Caller.GaveUp(ending.because("the wait for a retry would pass the deadline"));
      }
      session.trace().transportRetries++;
    }
  }

  private static Caller.Result callAfter(
      Duration delay, Session<?> session, Capabilities model, Caller.Order order) {
    Function<Request, Caller.Result> call =
        request ->
            session
                .caller()
                .call(new Caller.Order(order.provider(), request, delay, order.wire()), session);
    return session.budget().payFor(order.request(), model, call);
  }

  /**
   * Whether a fallback waits, and a retry as slow as the failed call would take most of the time.
   */
  private static boolean wouldStarveFallback(
      Session<?> session, Ending ending, Duration leftBefore) {
    ModelChoice models = session.settings().models();
    Duration left = session.budget().timeLeft();
    return session.trace().fallbacks.size() < models.fallbacks().size()
        && models.fallbackKinds().contains(ending.kind())
        && leftBefore.minus(left).compareTo(left.dividedBy(2)) > 0;
  }

  /** Null if the shortest wait uses up the time. Jitter keeps callers from returning at once. */
  private static @Nullable Duration backoff(Session<?> session, Optional<Duration> stated) {
    int doublings = Math.min(session.trace().transportRetries, MOST_DOUBLINGS);
    Duration least = stated.orElse(Duration.ofMillis((FIRST_MILLIS << doublings) / 2));
    Duration timeLeft = session.budget().timeLeft();
    if (least.compareTo(timeLeft) >= 0) {
      return null;
    }
    long spread =
        Math.min(
            least.toMillis() / (stated.isPresent() ? 10 : 1), timeLeft.minus(least).toMillis() / 2);
    return least.plusMillis(session.environment().random(spread + 1));
  }
}
