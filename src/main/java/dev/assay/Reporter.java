package dev.assay;

import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells the log, the listeners and the dead-letter sink of one extraction. Whatever drives an
 * attempt loop reports through this, and returns what {@link #around} gives.
 */
final class Reporter {
  private static final AtomicLong IDS = new AtomicLong();

  private final long id = IDS.incrementAndGet();
  private final Settings<?> settings;
  private final Transcript transcript;
  private int attemptsReported;
  private boolean inCall;

  private Reporter(Settings<?> settings, Transcript transcript) {
    this.settings = settings;
    this.transcript = transcript;
  }

  static Reporter start(Settings<?> settings, Transcript transcript) {
    Reporter reporter = new Reporter(settings, transcript);
    reporter.tell(
        ExtractionListener::onStart,
        () -> new ExtractionEvent.Started(reporter.id, reporter.soFar()));
    return reporter;
  }

  void callStarted(Request request) {
    inCall = true;
    tell(
        ExtractionListener::onCallStart,
        () -> new ExtractionEvent.CallStarted(id, soFar(), transcript.vendor, request));
  }

  void callEnded(@Nullable Reply reply, @Nullable Throwable failure) {
    inCall = false;
    tell(
        ExtractionListener::onCallEnd,
        () -> new ExtractionEvent.CallEnded(id, soFar(), reply, failure));
  }

  /** Reports the replies that the loop has judged since the last time. */
  void newAttempts() {
    while (attemptsReported < transcript.attempts.size()) {
      int number = ++attemptsReported;
      tell(ExtractionListener::onAttempt, () -> new ExtractionEvent.Attempted(id, soFar(), number));
    }
  }

  /** Does the work, reports how it ended, and gives the result for the caller. */
  <T> Extraction<T> around(Supplier<Extraction<T>> work) {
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
    tell(ExtractionListener::onAbort, () -> new ExtractionEvent.Aborted(id, soFar(), cause));
  }

  /** Does all that follows a result. It may wait for a disk. */
  private <T> Extraction<T> finish(Extraction<T> result) {
    ExtractionLog.record(result);
    Extraction<T> reported =
        result instanceof Extraction.Failure<T> failure && settings.deadLetters != null
            ? post(failure, settings.deadLetters)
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
      ExtractionLog.sinkThrew(transcript.input, e);
      transcript.deadLetterFailure = e;
      return new Extraction.Failure<>(
          failure.error(), new Trace(transcript, failure.trace().duration()));
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private <E> void tell(BiConsumer<ExtractionListener, E> method, Supplier<E> news) {
    if (settings.listeners.isEmpty()) {
      return;
    }
    E event = news.get();
    for (ExtractionListener listener : settings.listeners) {
      try {
        method.accept(listener, event);
      } catch (Throwable e) {
        ExtractionLog.listenerThrew(listener, e);
      }
    }
  }

  private Trace soFar() {
    return new Trace(transcript);
  }
}
