package dev.assay;

import dev.assay.internal.engine.Reporter;
import dev.assay.internal.engine.Session;
import dev.assay.internal.engine.settings.Reporting;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Tells the log, the listeners and the dead-letter sink of one extraction. */
final class EventReporter implements Reporter {
  private static final AtomicLong IDS = new AtomicLong();

  private final long id = IDS.incrementAndGet();
  private final Session<?> session;
  private final Reporting reporting;
  private int attemptsReported;
  private boolean inCall;

  EventReporter(Session<?> session) {
    this.session = session;
    this.reporting = session.settings().reporting();
  }

  @Override
  public void callStarted(Request request) {
    inCall = true;
    tell(
        ExtractionListener::onCallStart,
        () ->
            new ExtractionEvent.CallStarted(
                id, session.traceSoFar(), session.trace().vendor, request));
  }

  @Override
  public void callEnded(@Nullable Reply reply, @Nullable Throwable failure) {
    inCall = false;
    tell(
        ExtractionListener::onCallEnd,
        () -> new ExtractionEvent.CallEnded(id, session.traceSoFar(), reply, failure));
  }

  @Override
  public void newAttempts() {
    while (attemptsReported < session.trace().attempts.size()) {
      int number = ++attemptsReported;
      tell(
          ExtractionListener::onAttempt,
          () -> new ExtractionEvent.Attempted(id, session.traceSoFar(), number));
    }
  }

  @Override
  public <T> Extraction<T> around(Supplier<Extraction<T>> work) {
    tell(ExtractionListener::onStart, () -> new ExtractionEvent.Started(id, session.traceSoFar()));
    Extraction<T> result;
    try {
      result = work.get();
    } catch (RuntimeException | Error e) {
      abort(e);
      throw e;
    }
    return finish(result);
  }

  private void abort(Throwable cause) {
    if (inCall) {
      callEnded(null, cause);
    }
    tell(
        ExtractionListener::onAbort,
        () -> new ExtractionEvent.Aborted(id, session.traceSoFar(), cause));
  }

  /** Does all that follows a result. It may wait for a disk. */
  private <T> Extraction<T> finish(Extraction<T> result) {
    ExtractionLog.record(result);
    Extraction<T> reported =
        result instanceof Extraction.Failure<T> failure && reporting.deadLetters() != null
            ? post(failure, reporting.deadLetters())
            : result;
    tell(ExtractionListener::onResult, () -> new ExtractionEvent.Finished(id, reported));
    return reported;
  }

  private <T> Extraction<T> post(Extraction.Failure<T> failure, DeadLetterSink sink) {
    // A cancelled extraction gets its letter too, and few sinks work on an interrupted thread.
    boolean interrupted = Thread.interrupted();
    try {
      sink.write(DeadLetter.of(failure));
      return failure;
    } catch (Throwable e) {
      interrupted |= e instanceof InterruptedException;
      ExtractionLog.sinkThrew(session.trace().input, e);
      session.trace().deadLetterFailure = e;
      return new Extraction.Failure<>(
          failure.error(), new Trace(session.trace(), failure.trace().duration()));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private <E> void tell(BiConsumer<ExtractionListener, E> method, Supplier<E> news) {
    if (reporting.listeners().isEmpty()) {
      return;
    }
    E event = news.get();
    for (ExtractionListener listener : reporting.listeners()) {
      try {
        method.accept(listener, event);
      } catch (Throwable e) {
        ExtractionLog.listenerThrew(listener, e);
      }
    }
  }
}
