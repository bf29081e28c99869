package dev.assay.internal.engine;

import dev.assay.internal.storage.replies.ReplyKey;
import dev.assay.internal.storage.replies.StoredReply;
import java.io.IOException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gets the replies that a store lacks. */
public interface Buyer {
  Buyer LIVE = (key, order, session, live) -> live.get();

  /** The name under which its replies are stored, if it is a job that spans several runs. */
  default @Nullable String name() {
    return null;
  }

  /** Whether a stored reply counts as this extraction's purchase, and not as a hit. */
  default boolean owns(ReplyKey key, StoredReply stored) throws IOException {
    return false;
  }

  /** Whether listeners, the log and the dead-letter sink hear of its extractions. */
  default boolean reports() {
    return true;
  }

  /**
   * Called from any thread.
   *
   * @param live calls the model now, within the budget, and stores the reply
   */
  Caller.Result buy(
      ReplyKey key, Caller.Order order, Session<?> session, Supplier<Caller.Result> live);
}
