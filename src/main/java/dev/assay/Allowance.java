package dev.assay;

import static dev.assay.ExtractionError.Kind.TIMEOUT;

import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The time and the tokens that one extraction has left. The parts of a long text share one. */
final class Allowance {
  private static final int CHARACTERS_PER_TOKEN = 4;

  private final Settings<?> settings;
  private final Duration time;
  private final long start = System.nanoTime();
  private final TokenBudget tokens;

  Allowance(Settings<?> settings, Input input) {
    this.settings = settings;
    this.tokens = new TokenBudget("The budget", settings.tokenBudget);
    this.time =
        input
            .deadline()
            .map(deadline -> Duration.between(Instant.now(), deadline))
            .filter(left -> left.compareTo(settings.timeout) < 0)
            .orElse(settings.timeout);
  }

  Duration timeLeft() {
    return time.minusNanos(System.nanoTime() - start);
  }

  boolean isOutOfTime() {
    return timeLeft().isNegative();
  }

  /** Its own. A run's budget caps no reply, since one that is cut off is paid for and lost. */
  long tokensLeft() {
    return tokens.left();
  }

  /** Why no more calls may be made, if its own budget or its run's is spent. */
  Optional<Ending> outOfTokens() {
    return tokens
        .ifSpent()
        .or(() -> Optional.ofNullable(settings.runBudget).flatMap(TokenBudget::ifSpent));
  }

  void spend(Request request, Reply reply) {
    long reported = reply.usage().totalTokens();
    long cost = reported > 0 ? reported : estimate(request, reply);
    tokens.spend(cost);
    if (settings.runBudget != null) {
      settings.runBudget.spend(cost);
    }
  }

  /** A server that reports no usage must not make a budget endless. */
  private static long estimate(Request request, Reply reply) {
    long sent =
        request.system().length()
            + request.messages().stream().mapToLong(message -> message.text().length()).sum();
    return (sent + Attempt.outputOf(reply).length()) / CHARACTERS_PER_TOKEN;
  }

  Ending outOfTime() {
    String limit =
        time.equals(settings.timeout)
            ? "The timeout of " + settings.timeout + " (withTimeout)"
            : "The input's deadline";
    return new Ending(TIMEOUT, limit + " passed");
  }
}
