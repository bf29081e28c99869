package dev.assay.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import okhttp3.Call;
import okio.Buffer;
import okio.ForwardingSource;
import okio.Okio;
import okio.Source;

/** Carries the lines of one response from the thread at the socket to the one that waits. */
final class Download {
  /** A body ends right after its last line, and a connection read to the end can be used again. */
  private static final int GRACE_MILLIS = 100;

  private static final int MOST_WAITING_LINES = 1_000;

  private record Line(Response head, String text) {}

  private final Call call;
  private final int maxBytes;

  /** An empty entry is the end, for which there is always room. */
  private final BlockingQueue<Optional<Line>> lines = new LinkedBlockingQueue<>();

  private final Semaphore room = new Semaphore(MOST_WAITING_LINES);
  private final CountDownLatch ended = new CountDownLatch(1);

  Download(Call call, int maxBytes) {
    this.call = call;
    this.maxBytes = maxBytes;
  }

  /** Makes the call, and blocks until its body ends or the thread is interrupted. */
  Response run() throws IOException, InterruptedException, ResponseTooLargeException {
    try (okhttp3.Response response = call.execute()) {
      if (!response.isSuccessful()) {
        return Transport.whole(call, response, maxBytes);
      }
      Response head = new Response(response.code(), response.headers().toMultimap(), "");
      BufferedReader body =
          new BufferedReader(
              new InputStreamReader(
                  Okio.buffer(new Limited(response.body().source())).inputStream(), UTF_8));
      for (String line = body.readLine(); line != null; line = body.readLine()) {
        room.acquire();
        lines.add(Optional.of(new Line(head, line)));
      }
      return head;
    } catch (PastLimit e) {
      throw new ResponseTooLargeException(maxBytes);
    } finally {
      ended.countDown();
      lines.add(Optional.empty());
    }
  }

  /**
   * Hands over lines until they end, the time does, or the reader has had enough. Only in the last
   * case is there a response, which holds whatever becomes of the connection afterwards.
   */
  Optional<Response> feed(LineReader reader, Duration time) throws InterruptedException {
    long start = System.nanoTime();
    while (true) {
      long left = NANOSECONDS.convert(time) - (System.nanoTime() - start);
      Optional<Line> next = left > 0 ? lines.poll(left, NANOSECONDS) : null;
      if (next == null || next.isEmpty()) {
        return Optional.empty();
      }
      room.release();
      Line line = next.get();
      if (!reader.read(line.head(), line.text())) {
        boolean unused = ended.await(GRACE_MILLIS, MILLISECONDS);
        return Optional.of(line.head());
      }
    }
  }

  /** Hangs up, unless the body has ended. */
  void stop() {
    if (ended.getCount() > 0) {
      call.cancel();
    }
  }

  private static final class PastLimit extends IOException {
    private static final long serialVersionUID = 1L;
  }

  private final class Limited extends ForwardingSource {
    private long bytes;

    Limited(Source body) {
      super(body);
    }

    @Override
    public long read(Buffer sink, long most) throws IOException {
      long read = super.read(sink, most);
      bytes += Math.max(0, read);
      if (bytes > maxBytes) {
        call.cancel();
        throw new PastLimit();
      }
      return read;
    }
  }
}
