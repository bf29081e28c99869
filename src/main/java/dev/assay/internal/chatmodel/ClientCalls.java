package dev.assay.internal.chatmodel;

import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.assay.internal.support.AlreadyRetried;
import dev.assay.internal.support.Workers;
import dev.assay.provider.ProviderException;
import dev.assay.provider.ProviderException.Kind;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.io.IOException;
import java.net.SocketTimeoutException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Calls a chat model. Each call runs on a thread of its own, because a client that is reading a
 * socket ignores an interrupt, and the deadline must hold all the same.
 */
public final class ClientCalls {
  private ClientCalls() {}

  /** The model is only looked at, to learn whether its client retries. */
  public static Reply complete(Object model, Request request, Callable<Reply> call)
      throws IOException, InterruptedException, ProviderException {
    return run(model, request, false, pieces -> call, piece -> {});
  }

  /** The call may give pieces from any thread. They reach the consumer on this one. */
  public static Reply stream(
      Object model,
      Request request,
      Function<Consumer<String>, Callable<Reply>> call,
      Consumer<String> pieces)
      throws IOException, InterruptedException, ProviderException {
    return run(model, request, true, call, pieces);
  }

  private static Reply run(
      Object model,
      Request request,
      boolean streamed,
      Function<Consumer<String>, Callable<Reply>> call,
      Consumer<String> pieces)
      throws IOException, InterruptedException, ProviderException {
    try {
      return await(request, call, pieces);
    } catch (ExecutionException e) {
      Throwable thrown = e;
      while (thrown instanceof ExecutionException && thrown.getCause() != null) {
        thrown = thrown.getCause();
      }
      if (thrown instanceof IOException broken) {
        throw broken;
      }
      if (thrown instanceof ProviderException sorted) {
        throw sorted;
      }
      if (thrown instanceof Error error) {
        throw error;
      }
      ClientFailure failure = new ClientFailure(thrown);
      Optional<Reply> reply = failure.asReply();
      if (reply.isPresent()) {
        return reply.get();
      }
      ProviderException sorted = failure.sorted();
      if ((sorted.kind() == Kind.RATE_LIMITED || sorted.kind() == Kind.UNAVAILABLE)
          && ClientRetries.wereMade(model, streamed, failure)) {
        AlreadyRetried.mark(sorted);
      }
      throw sorted;
    }
  }

  private static Reply await(
      Request request, Function<Consumer<String>, Callable<Reply>> call, Consumer<String> pieces)
      throws ExecutionException, InterruptedException, SocketTimeoutException {
    if (Thread.interrupted()) {
      throw new InterruptedException();
    }
    BlockingQueue<Optional<String>> queue = new LinkedBlockingQueue<>();
    FutureTask<Reply> task = new FutureTask<>(call.apply(piece -> queue.add(Optional.of(piece))));
    long start = System.nanoTime();
    long limit = NANOSECONDS.convert(request.timeLeft());
    Workers.start(
        () -> {
          task.run();
          queue.add(Optional.empty()); // the end
        });
    try {
      while (true) {
        long left = limit - (System.nanoTime() - start);
        Optional<String> next = left > 0 ? queue.poll(left, NANOSECONDS) : null;
        if (next == null) {
          throw new SocketTimeoutException("The chat model did not finish in the time left");
        }
        if (next.isEmpty()) {
          return task.get();
        }
        next.filter(piece -> !piece.isEmpty()).ifPresent(pieces);
      }
    } finally {
      task.cancel(true);
    }
  }
}
