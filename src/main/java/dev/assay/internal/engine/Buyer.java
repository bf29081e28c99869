package dev.assay.internal.engine;

import dev.assay.internal.storage.replies.ReplyKey;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gets the replies that a store lacks. */
public interface Buyer {
  Buyer LIVE = (key, order, session, live) -> live.get();

  /** The name of a job that spans several runs. What it stored is its own cost, and no hit. */
  default @Nullable String name() {
    return null;
  }

  /**
   * Called from any thread.
   *
   * @param live calls the model now, within the budget, and stores the reply
   */
  Caller.Result buy(
      ReplyKey key, Caller.Order order, Session<?> session, Supplier<Caller.Result> live);
}
