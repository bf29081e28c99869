package dev.assay;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.engine.run.BackgroundExtraction;
import dev.assay.internal.engine.run.BlockingExtraction;
import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.engine.stream.Preview;
import dev.assay.internal.evidence.Answer;
import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * An extraction under way, whose answer can be watched as the model writes it.
 *
 * <pre>{@code
 * try (ExtractionStream<Invoice> stream = invoices.stream(text)) {
 *   for (StreamEvent event : stream) {
 *     if (event instanceof StreamEvent.Element element) rows.add(element.value());
 *     if (event instanceof StreamEvent.Discard) rows.clear();
 *   }
 *   Extraction<Invoice> result = stream.result();
 * }
 * }</pre>
 *
 * <p>When the events end in a success, those since the last {@link StreamEvent.Discard} are the
 * result's own elements, once each and in order. When they end in a failure, none is left standing.
 *
 * <p>The extraction runs on a thread of its own, as do the provider, checks and listeners, and it
 * does not wait for the reader. One thread may iterate; any may call the other methods.
 *
 * @param <T> the type of the value
 */
public final class ExtractionStream<T> implements Iterable<StreamEvent>, AutoCloseable {
  private final AtomicBoolean iterated = new AtomicBoolean();
  private final BackgroundExtraction<T> extraction;
  private volatile boolean closed;

  /** Work for the reader's thread, so that events cost the call no time, and nothing if unread. */
  private final BlockingQueue<Runnable> news = new LinkedBlockingQueue<>();

  // The reader's thread alone touches these.
  private final Deque<StreamEvent> ready = new ArrayDeque<>();
  private final Preview preview;
  private boolean ended;

  ExtractionStream(Settings<T> settings, Input input) {
    this.preview = new Preview(settings, input, HiddenConstructors.INSTANCE, ready::add);
    this.extraction =
        new BackgroundExtraction<>(
            new BlockingExtraction<>(settings, input, SystemEnvironment.INSTANCE, this::call));
    extraction.whenDone(result -> news.add(this::end));
  }

  private void end() {
    ended = true;
    preview.end(extraction.join().trace().answer().map(Answer::json));
  }

  private Reply call(Provider provider, Request request, @Nullable WireSchema wire)
      throws IOException, InterruptedException, ProviderException {
    news.add(preview::discard);
    stopIfClosed();
    Relay relay = new Relay(wire == null ? piece -> {} : preview.follower(wire));
    Reply reply = null;
    try {
      reply = provider.stream(request, relay);
    } finally {
      relay.stop();
      if (reply == null) {
        news.add(preview::discard); // now, as the wait for a retry may be long
      }
    }
    stopIfClosed();
    return reply;
  }

  /** A provider may swallow the interrupt. */
  private void stopIfClosed() throws InterruptedException {
    if (closed) {
      throw new InterruptedException("The stream was closed");
    }
  }

  /** Passes on the pieces of one call, and none that a provider's own threads send after it. */
  private final class Relay implements Consumer<String> {
    private @Nullable Consumer<String> follower;

    Relay(Consumer<String> follower) {
      this.follower = follower;
    }

    @Override
    public synchronized void accept(String piece) {
      requireNonNull(piece, "piece");
      Consumer<String> current = follower;
      if (current != null) {
        news.add(() -> current.accept(piece));
      }
    }

    synchronized void stop() {
      follower = null;
    }
  }

  /**
   * The events, for which {@code hasNext} waits. They end with the extraction, or when the stream
   * is closed. An interrupt closes the stream, and the thread stays interrupted.
   *
   * @throws IllegalStateException on a second call, since events are not kept
   */
  @Override
  public Iterator<StreamEvent> iterator() {
    if (iterated.getAndSet(true)) {
      throw new IllegalStateException("A stream's events can be read only once");
    }
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        awaitEvent();
        return !ready.isEmpty();
      }

      @Override
      public StreamEvent next() {
        // Another thread may close the stream after hasNext has promised an event.
        if (ready.isEmpty() && !hasNext()) {
          throw new NoSuchElementException("The stream has ended");
        }
        return ready.remove();
      }
    };
  }

  private void awaitEvent() {
    try {
      while (ready.isEmpty() && !ended && !closed) {
        news.take().run();
      }
    } catch (InterruptedException e) {
      close();
      Thread.currentThread().interrupt();
    }
    if (closed) {
      ready.clear();
    }
  }

  /**
   * Waits for the result, which is what {@link Extractor#extract(Input)} would give. The events
   * need not have been read. An interrupt closes the stream, and the thread stays interrupted.
   */
  public Extraction<T> result() {
    try {
      extraction.await();
    } catch (InterruptedException e) {
      close();
      Thread.currentThread().interrupt();
    }
    return extraction.join();
  }

  /**
   * Ends the events, and cancels the call in flight without waiting for that. The result is then
   * {@code CANCELLED}, unless there already was one. Closing again does nothing.
   */
  @Override
  public synchronized void close() {
    if (!closed) {
      closed = true;
      extraction.cancel();
      news.add(() -> {}); // wakes the reader
    }
  }
}
