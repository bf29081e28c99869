package dev.assay.internal.engine;

import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Provider;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.time.Duration;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Does the loop's waiting and its I/O. */
public interface Caller {
  /**
   * A call to make after a delay.
   *
   * @param wire the form in which the reply gives the whole answer; null if it gives only some
   */
  record Order(Provider provider, Request request, Duration delay, @Nullable WireSchema wire) {}

  sealed interface Result {}

  record Replied(Request request, Reply reply, Origin origin) implements Result {
    public Replied(Request request, Reply reply) {
      this(request, reply, Origin.CALL);
    }
  }

  record Threw(Throwable failure) implements Result {}

  /** There is no reply, and trying again would bring none. */
  record GaveUp(Ending ending) implements Result {}

  Result call(Order order, Session<?> session);

  /**
   * Gives the stored reply to an order, or else makes the call and stores what comes of it.
   *
   * @param order as it would be with no budget, which must not change its key
   */
  default Result recallOr(
      Supplier<Result> call, Capabilities model, Order order, Session<?> session) {
    return call.get();
  }

  /**
   * Whether the session's store, which it must have, holds a reply to a request. It looks only if
   * the model has ever stepped down there, so that other hits and misses cost one lookup.
   *
   * @param steppedDown whether only one counts that was bought after a step down, and not in a mode
   *     that the user chose
   */
  default boolean hasStored(
      Capabilities model, Supplier<Request> request, boolean steppedDown, Session<?> session) {
    return false;
  }

  /** Does local work, such as the user's checks, and interrupts it when the time is up. */
  <V> V interruptingAtDeadline(Budget budget, Supplier<V> work);
}
