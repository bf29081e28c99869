package dev.assay.internal.engine;

import static dev.assay.ExtractionError.Kind.TIMEOUT;

import dev.assay.Input;
import dev.assay.internal.engine.settings.Limits;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The time and the tokens that one extraction has left. The parts of a long text share one. */
public final class Budget {
  private static final int CHARACTERS_PER_TOKEN = 4;

  private final Environment clock;
  private final long start;
  private final Duration timeout;
  private final Duration time;
  private final TokenBudget tokens;
  private final @Nullable TokenBudget ofRun;

  public Budget(Limits limits, Input input, Environment clock, @Nullable TokenBudget ofRun) {
    this.clock = clock;
    this.start = clock.nanoTime();
    this.timeout = limits.timeout();
    this.time =
        input
            .deadline()
            .map(deadline -> Duration.between(clock.now(), deadline))
            .filter(left -> left.compareTo(timeout) < 0)
            .orElse(timeout);
    this.tokens = new TokenBudget("The budget", limits.tokens());
    this.ofRun = ofRun;
  }

  public Duration timeLeft() {
    return time.minusNanos(clock.nanoTime() - start);
  }

  public boolean isOutOfTime() {
    return timeLeft().isNegative();
  }

  /** Its own. A run's budget caps no reply, since one that is cut off is paid for and lost. */
  long tokensLeft() {
    return tokens.left();
  }

  /** Why no more calls may be made, if its own budget or its run's is spent. */
  Optional<Ending> outOfTokens() {
    return tokens.ifSpent().or(() -> Optional.ofNullable(ofRun).flatMap(TokenBudget::ifSpent));
  }

  void spend(Request request, Reply reply) {
    long reported = reply.usage().totalTokens();
    long cost = reported > 0 ? reported : estimate(request, reply);
    tokens.spend(cost);
    if (ofRun != null) {
      ofRun.spend(cost);
    }
  }

  /** A server that reports no usage must not make a budget endless. */
  private static long estimate(Request request, Reply reply) {
    long sent =
        request.system().length()
            + request.messages().stream().mapToLong(message -> message.text().length()).sum();
    return (sent + ReplyReader.outputOf(reply).length()) / CHARACTERS_PER_TOKEN;
  }

  public Ending outOfTime() {
    String limit =
        time.equals(timeout)
            ? "The timeout of " + timeout + " (withTimeout)"
            : "The input's deadline";
    return new Ending(TIMEOUT, limit + " passed");
  }
}
