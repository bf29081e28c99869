package dev.assay;

import dev.assay.internal.engine.Notes;
import dev.assay.internal.engine.Origin;
import dev.assay.internal.engine.Purpose;
import dev.assay.internal.engine.ReplyReader;
import dev.assay.provider.Mode;
import dev.assay.provider.Price;
import dev.assay.provider.Reply;
import dev.assay.provider.StopReason;
import dev.assay.provider.Usage;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** One reply from a model, and what Assay made of it. Immutable. */
public final class Attempt {
  private final String model;
  private final Mode mode;
  private final Purpose purpose;
  private final Reply reply;
  private final Origin origin;
  private final Optional<BigDecimal> cost;
  private final Set<Forgiveness> forgiven;
  private final List<Issue> issues;
  private final Duration duration;
  private final int transportRetries;

  Attempt(
      String model,
      Mode mode,
      Purpose purpose,
      Reply reply,
      Origin origin,
      Optional<BigDecimal> cost,
      Notes notes,
      Duration duration,
      int transportRetries) {
    this.model = model;
    this.mode = mode;
    this.purpose = purpose;
    this.reply = reply;
    this.origin = origin;
    this.cost = cost;
    this.forgiven = Collections.unmodifiableSet(notes.forgiven());
    this.issues = List.copyOf(notes.issues());
    this.duration = duration;
    this.transportRetries = transportRetries;
  }

  Purpose purpose() {
    return purpose;
  }

  Origin origin() {
    return origin;
  }

  /** The model that replied. It differs between attempts only after a fallback. */
  public String model() {
    return model;
  }

  /** The mode in which it was asked. */
  public Mode mode() {
    return mode;
  }

  /** The reply as the model wrote it; for tool calls, their arguments. It may be personal data. */
  public String rawOutput() {
    return ReplyReader.outputOf(reply);
  }

  /** Why the model stopped. Unless it is {@code COMPLETE}, the reply was not parsed. */
  public StopReason stopReason() {
    return reply.stopReason();
  }

  /** The liberties that were taken to read the reply. */
  public Set<Forgiveness> forgiven() {
    return forgiven;
  }

  /** Everything that was wrong with the reply; empty if it passed or was never parsed. */
  public List<Issue> issues() {
    return issues;
  }

  /** Whether the reply came from {@link Extractor#withReplyStore}, with no call and at no cost. */
  public boolean fromStore() {
    return origin.isFree();
  }

  /** The tokens that this reply cost; none if it came {@linkplain #fromStore from the store}. */
  public Usage usage() {
    return reply.usage();
  }

  /**
   * What this reply cost at the model's {@link Price}; empty if the model has none. Where a server
   * reports no usage, four characters count as a token.
   */
  public Optional<BigDecimal> cost() {
    return cost;
  }

  /** How long the reply took to come, with any retries and waits before it. */
  public Duration duration() {
    return duration;
  }

  /** How many calls failed, and were made again, before this reply came. */
  public int transportRetries() {
    return transportRetries;
  }

  /** Leaves out the reply. Safe to log. */
  @Override
  public String toString() {
    return "Attempt[" + mode + ", " + stopReason() + ", " + issues.size() + " issues]";
  }
}
