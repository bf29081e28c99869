package dev.assay.provider;

import static dev.assay.provider.Outcomes.ORDER;
import static dev.assay.provider.Outcomes.errorOf;
import static dev.assay.provider.Outcomes.parts;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.ExtractionError.Kind;
import dev.assay.Extractor;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Http2Server.Arrival;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import okhttp3.OkHttpClient;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Calls to one host share a connection, so one that is given up must leave the rest alone. */
@Timeout(600)
class Http2Test {
  private static final int CUTS = Boolean.getBoolean("assay.scale") ? 2_000 : 200;
  private static final int BYSTANDERS = 20;
  private static final Pattern UPLOAD = Pattern.compile("upload-\\d+-\\d+");
  private static final String ANSWER =
      "{\"choices\":[{\"message\":{\"content\":%s},\"finish_reason\":\"stop\"}]}"
          .formatted(Json.quote(Wire.GOOD));

  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final BlockingQueue<Arrival> waiting = new LinkedBlockingQueue<>();
  private final Map<String, Thread> toInterrupt = new ConcurrentHashMap<>();
  private final Set<Kind> endings = ConcurrentHashMap.newKeySet();

  @TempDir Path folder;

  @AfterEach
  void stopThreads() {
    threads.shutdownNow();
  }

  @Test
  void cancelsAndTimeoutsDuringUploadsDisturbNoOtherCall() throws Exception {
    try (var server = new Http2Server(folder, this::interruptSender, this::holdIfBystander)) {
      Extractor<Part> parts = parts(server.provider(server.client())).withMaxTransportRetries(0);
      List<Future<Extraction<Part>>> bystanders = new ArrayList<>();
      List<Arrival> held = new ArrayList<>();
      while (held.size() < BYSTANDERS) {
        bystanders.add(threads.submit(() -> parts.extract(ORDER)));
        held.add(waiting.take());
      }

      List<Callable<Void>> uploaders =
          IntStream.range(0, 8).mapToObj(seed -> uploader(server, parts, seed)).toList();
      for (Future<Void> uploader : threads.invokeAll(uploaders)) {
        uploader.get();
      }

      assertThat(server.violations).as("after %s cuts", server.uploadsCutShort).isEmpty();
      assertThat(server.connections).hasSize(1);
      assertThat(endings).containsOnly(Kind.CANCELLED, Kind.TIMEOUT);
      held.forEach(Http2Test::answer);
      for (Future<Extraction<Part>> bystander : bystanders) {
        assertThat(bystander.get().orElseThrow()).isEqualTo(Part.HINGES);
      }
      assertThat(waiting).isEmpty();
    }
  }

  /** Sends 40 to 400 kB at a time. Every other upload is interrupted, and the rest run late. */
  private Callable<Void> uploader(Http2Server server, Extractor<Part> parts, int seed) {
    return () -> {
      Random random = new Random(seed);
      for (int i = 0; server.uploadsCutShort.get() < CUTS && server.violations.isEmpty(); i++) {
        String name = "upload-" + seed + "-" + i;
        String text = name + " hinge".repeat(random.nextInt(6_700, 66_700));
        Extractor<Part> extractor = parts;
        if (i % 2 == 0) {
          extractor = parts.withTimeout(Duration.ofMillis(random.nextInt(1, 30)));
        } else {
          toInterrupt.put(name, Thread.currentThread());
        }
        Extraction<Part> result =
            i % 4 < 2 ? extractor.extract(text) : extractor.stream(text).result();
        endings.add(errorOf(result).kind());
        Thread.interrupted();
      }
      return null;
    };
  }

  private void interruptSender(String startOfBody) {
    Matcher name = UPLOAD.matcher(startOfBody);
    if (name.find() && toInterrupt.containsKey(name.group())) {
      toInterrupt.remove(name.group()).interrupt();
    }
  }

  private void holdIfBystander(Arrival arrival) {
    if (arrival.body().contains(ORDER)) {
      waiting.add(arrival);
    } else {
      arrival.answer(": a response that never ends\n", false);
    }
  }

  private static void answer(Arrival arrival) {
    arrival.answer(ANSWER, true);
  }

  @Test
  void aSilentCallTimesOutAloneAndIsRetried() throws Exception {
    try (var server = new Http2Server(folder, start -> {}, waiting::add)) {
      HttpProvider patient = server.provider(server.client());
      Future<Extraction<Part>> bystander = threads.submit(() -> parts(patient).extract(ORDER));
      Arrival held = waiting.take();

      Extraction<Part> silent =
          parts(patient.withReadTimeout(Duration.ofMillis(300)))
              .withMaxTransportRetries(1)
              .extract(ORDER);
      answer(held);

      assertThat(errorOf(silent).message()).contains("withReadTimeout");
      assertThat(bystander.get().orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(waiting).hasSize(2);
    }
  }

  @Test
  void interceptorsStillRunOnTheCallersThread() throws Exception {
    Set<Thread> seen = ConcurrentHashMap.newKeySet();
    try (var server = new Http2Server(folder, start -> {}, Http2Test::answer)) {
      OkHttpClient.Builder client =
          server
              .client()
              .addNetworkInterceptor(
                  chain -> {
                    seen.add(Thread.currentThread());
                    return chain.proceed(chain.request());
                  });

      assertThat(parts(server.provider(client)).extract(ORDER).orElseThrow())
          .isEqualTo(Part.HINGES);
      assertThat(seen).containsExactly(Thread.currentThread());
    }
  }
}
