package dev.assay;

import dev.assay.provider.Capabilities;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an {@link ExtractionListener} is told. Immutable. */
public abstract class ExtractionEvent {
  private final long extractionId;
  private final Trace trace;

  private ExtractionEvent(long extractionId, Trace trace) {
    this.extractionId = extractionId;
    this.trace = trace;
  }

  /** A number that the events of one extraction share with no other's in this process. */
  public final long extractionId() {
    return extractionId;
  }

  /** The extraction so far, with its input, its schema and the model that it has come to. */
  public final Trace trace() {
    return trace;
  }

  /** Leaves out the input and the replies. Safe to log. */
  @Override
  public final String toString() {
    return getClass().getSimpleName() + "[" + extractionId + ", " + trace + "]";
  }

  /** See {@link ExtractionListener#onStart}. */
  public static final class Started extends ExtractionEvent {
    Started(long extractionId, Trace trace) {
      super(extractionId, trace);
    }
  }

  /** See {@link ExtractionListener#onCallStart}. */
  public static final class CallStarted extends ExtractionEvent {
    private final String vendor;
    private final Request request;

    CallStarted(long extractionId, Trace trace, String vendor, Request request) {
      super(extractionId, trace);
      this.vendor = vendor;
      this.request = request;
    }

    /** Who serves the model, as in {@link Capabilities#vendor()}. */
    public String vendor() {
      return vendor;
    }

    /** What the provider is given. Its messages may be personal data. */
    public Request request() {
      return request;
    }
  }

  /** See {@link ExtractionListener#onCallEnd}. It has either a reply or a failure. */
  public static final class CallEnded extends ExtractionEvent {
    private final @Nullable Reply reply;
    private final @Nullable Throwable failure;

    CallEnded(long extractionId, Trace trace, @Nullable Reply reply, @Nullable Throwable failure) {
      super(extractionId, trace);
      this.reply = reply;
      this.failure = failure;
    }

    /** What the provider returned. Its text may be personal data. */
    public Optional<Reply> reply() {
      return Optional.ofNullable(reply);
    }

    /** What the provider threw. The extraction may yet go on. */
    public Optional<Throwable> failure() {
      return Optional.ofNullable(failure);
    }
  }

  /** See {@link ExtractionListener#onAttempt}. */
  public static final class Attempted extends ExtractionEvent {
    private final int number;

    Attempted(long extractionId, Trace trace, int number) {
      super(extractionId, trace);
      this.number = number;
    }

    /** Which reply of the extraction this is, from 1, over all models. */
    public int number() {
      return number;
    }

    /** The reply, and what was wrong with it. */
    public Attempt attempt() {
      return trace().attempts().get(number - 1);
    }
  }

  /** See {@link ExtractionListener#onResult}. */
  public static final class Finished extends ExtractionEvent {
    private final Extraction<?> result;

    Finished(long extractionId, Extraction<?> result) {
      super(extractionId, result.trace());
      this.result = result;
    }

    /** The very result that the caller gets. */
    public Extraction<?> result() {
      return result;
    }
  }

  /** See {@link ExtractionListener#onAbort}. */
  public static final class Aborted extends ExtractionEvent {
    private final Throwable cause;

    Aborted(long extractionId, Trace trace, Throwable cause) {
      super(extractionId, trace);
      this.cause = cause;
    }

    /** What is escaping from {@code extract}. */
    public Throwable cause() {
      return cause;
    }
  }
}
