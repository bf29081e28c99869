package dev.assay.internal.engine.run;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.engine.Budget;
import dev.assay.internal.engine.Buyer;
import dev.assay.internal.engine.Caller;
import dev.assay.internal.engine.Origin;
import dev.assay.internal.engine.Session;
import dev.assay.internal.storage.replies.Claims.Claim;
import dev.assay.internal.storage.replies.ReplyKey;
import dev.assay.internal.storage.replies.ReplyTable;
import dev.assay.internal.storage.replies.StoredReply;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.StopReason;
import dev.assay.provider.Usage;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Supplier;

/** Takes one reply from the store, or has it bought and stored. A failing store is passed over. */
final class StoredCall {
  private final ReplyTable replies;
  private final Buyer buyer;
  private final Capabilities model;
  private final Caller.Order order;
  private final Session<?> session;
  private final Budget budget;
  private final ReplyKey key;

  StoredCall(
      ReplyTable replies, Buyer buyer, Capabilities model, Caller.Order order, Session<?> session) {
    this.replies = replies;
    this.buyer = buyer;
    this.model = model;
    this.order = order;
    this.session = session;
    this.budget = session.budget();
    ReplyKey unused = ReplyKey.of(model, order.request());
    while (session.trace().replyKeys.contains(unused.hex())) {
      unused = unused.next();
    }
    this.key = unused;
  }

  /** See {@link Caller#hasStored}. */
  static boolean isStored(
      Capabilities model, Supplier<Request> request, boolean steppedDown, Session<?> session) {
    ReplyTable replies = requireNonNull(session.settings().models().replyStore());
    try {
      return replies.stepDowns().contains(model, session.budget().timeLeft())
          && replies
              .find(ReplyKey.of(model, request.get()), session.budget().timeLeft())
              .filter(stored -> stored.steppedDown() || !steppedDown)
              .isPresent();
    } catch (IOException e) {
      session.trace().replyStoreFailure = e;
      return false;
    }
  }

  Caller.Result findOr(Supplier<Caller.Result> call) {
    try {
      Optional<StoredReply> stored = replies.find(key, budget.timeLeft());
      if (stored.isPresent()) {
        return recalled(stored.get());
      }
    } catch (IOException e) {
      session.trace().replyStoreFailure = e;
    }
    return buyer.buy(key, order, session, () -> callOnce(call));
  }

  private Caller.Result callOnce(Supplier<Caller.Result> call) {
    try (Claim claim = replies.claims().on(key, budget::timeLeft)) {
      Alarm alarm = new Alarm(budget);
      try (alarm) {
        Optional<StoredReply> others = claim.acquire();
        if (others.isPresent()) {
          return hit(others.get());
        }
      } catch (IOException e) {
        session.trace().replyStoreFailure = e;
      } catch (InterruptedException e) {
        return alarm.rang()
            ? new Caller.GaveUp(budget.outOfTime())
            : BlockingExtraction.cancelled();
      }
      Caller.Result result = call.get();
      return result instanceof Caller.Replied replied && !isCutByBudget(replied)
          ? store(replied, claim)
          : result;
    }
  }

  /** Such a reply answers a smaller request than the key stands for. */
  private boolean isCutByBudget(Caller.Replied replied) {
    return replied.reply().stopReason() == StopReason.TRUNCATED
        && replied.request().maxOutputTokens() < order.request().maxOutputTokens();
  }

  private Caller.Result store(Caller.Replied replied, Claim claim) {
    Reply reply = replied.reply();
    boolean steppedDown = !session.trace().stepDowns.isEmpty();
    try {
      // If another came first, that one is used, so that every run goes on in the same way.
      StoredReply first = claim.fill(new StoredReply(reply, buyer.name(), false, steppedDown));
      reply = first.reply().withUsage(reply.usage());
      if (steppedDown) {
        replies.stepDowns().add(model, budget.timeLeft());
      }
    } catch (IOException e) {
      session.trace().replyStoreFailure = e;
    }
    return replied(replied.request(), reply, Origin.Kind.CALL);
  }

  private Caller.Replied recalled(StoredReply stored) throws IOException {
    if (!buyer.owns(key, stored)) {
      return hit(stored);
    }
    Origin.Kind kind = stored.batched() ? Origin.Kind.BATCH : Origin.Kind.CALL;
    Caller.Replied bought = replied(order.request(), stored.reply(), kind);
    budget.spend(bought, model);
    return bought;
  }

  private Caller.Replied hit(StoredReply stored) {
    return replied(order.request(), stored.reply().withUsage(Usage.NONE), Origin.Kind.STORE);
  }

  private Caller.Replied replied(Request request, Reply reply, Origin.Kind kind) {
    session.trace().replyKeys.add(key.hex());
    return new Caller.Replied(request, reply, new Origin(kind, key.hex()));
  }
}
