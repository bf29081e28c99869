package dev.assay.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.support.ChildJvm;
import dev.assay.support.ModelServer;
import dev.assay.support.Postgres;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Kills {@link Backfill} at random calls, and starts it again. The model never gives the same reply
 * twice, and every tenth input needs a repair.
 */
@Timeout(value = 1, unit = TimeUnit.HOURS)
class KilledRunTest {
  private static final int INPUTS = Integer.getInteger("assay.inputs", 500);
  private static final int KILLS = Integer.getInteger("assay.kills", 2);
  private static final int REQUESTS = INPUTS + (INPUTS + 9) / 10;
  private static final Pattern ORDER = Pattern.compile("order #(\\d+)");

  private record Call(String process, String request, String reply) {}

  private final AtomicInteger started = new AtomicInteger();
  private final Map<String, Process> running = new ConcurrentHashMap<>();
  private final Set<String> killed = ConcurrentHashMap.newKeySet();
  private final AtomicInteger serial = new AtomicInteger();
  private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
  private final Set<String> used = ConcurrentHashMap.newKeySet();
  private final Map<String, Set<String>> results = new ConcurrentHashMap<>();

  /** The numbers of requests after which to kill. The last leave room for a kill that is late. */
  private final List<Integer> killAt =
      new Random(16).ints(KILLS, 1, REQUESTS - 4 * Backfill.CONCURRENCY).sorted().boxed().toList();

  @Test
  @EnabledIfSystemProperty(named = "assay.scale", matches = "true")
  void oneProcessOnSqlite(@TempDir Path folder) throws Exception {
    killAndResume(folder.resolve("replies.db").toString(), 1);
  }

  /** Each of the four is given every input, so that they meet at every request. */
  @Test
  @EnabledIfSystemProperty(named = Postgres.PROGRAMS, matches = ".+")
  void fourProcessesOnPostgres() throws Exception {
    try (Postgres database = new Postgres()) {
      killAndResume(database.newSchema(), 4);
    }
  }

  private void killAndResume(String place, int processes) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try (ModelServer server =
        ModelServer.start(
            (exchange, request) -> ModelServer.chat(answer(request)).respond(exchange, request))) {
      Callable<List<String>> worker = () -> runToTheEnd(place, server.url());
      for (Future<List<String>> ids : threads.invokeAll(Collections.nCopies(processes, worker))) {
        assertThat(ids.get()).hasSize(INPUTS).doesNotHaveDuplicates();
      }
    } finally {
      running.values().forEach(Process::destroyForcibly);
      threads.shutdown();
    }

    assertThat(killed).hasSize(KILLS);
    assertThat(results).hasSize(INPUTS);
    results.forEach(
        (id, values) ->
            assertThat(values).singleElement().asString().contains("\"order " + id + ","));
    Set<String> requests = calls.stream().map(Call::request).collect(toSet());
    assertThat(requests).hasSize(REQUESTS);
    List<Call> inFlight = calls.stream().filter(call -> !used.contains(call.reply())).toList();
    assertThat(inFlight).allMatch(call -> killed.contains(call.process()));
    for (String process : killed) {
      assertThat(inFlight.stream().filter(call -> call.process().equals(process)))
          .hasSizeLessThanOrEqualTo(Backfill.CONCURRENCY);
    }
    assertThat(calls.stream().filter(call -> used.contains(call.reply())).map(Call::request))
        .doesNotHaveDuplicates();
    assertThat(calls.size() - REQUESTS).isLessThanOrEqualTo(inFlight.size());
    System.out.printf(
        "%d inputs, %d processes, %d kills: %d requests, %d paid twice, %d in flight at the"
            + " kills%n",
        INPUTS, processes, KILLS, REQUESTS, calls.size() - REQUESTS, inFlight.size());
  }

  private String answer(ModelServer.Received request) {
    String process = request.path().split("/", -1)[1];
    int input =
        Integer.parseInt(
            ORDER.matcher(request.body()).results().findFirst().orElseThrow().group(1));
    boolean isRepair = request.body().contains("\"assistant\"");
    int number = serial.incrementAndGet();
    String reply =
        "{\"name\":\"order %d, call %d\",\"qty\":%d}"
            .formatted(input, number, input % 10 == 0 && !isRepair ? 0 : 1);
    calls.add(new Call(process, input + (isRepair ? " repair" : ""), reply));
    killIfDue(process, number);
    return reply;
  }

  /** Through its handle, which leaves what it has printed to be read. */
  private synchronized void killIfDue(String process, int number) {
    if (killed.size() < KILLS && number >= killAt.get(killed.size()) && killed.add(process)) {
      running.get(process).toHandle().destroyForcibly();
    }
  }

  /** Starts processes until one is not killed, and gives the ids of that one's results. */
  private List<String> runToTheEnd(String place, String url)
      throws IOException, InterruptedException {
    while (true) {
      String name = "process" + started.incrementAndGet();
      Process process = ChildJvm.start("128m", Backfill.class, place, url + "/" + name, INPUTS);
      running.put(name, process);
      List<String> lines;
      try (BufferedReader output = process.inputReader(UTF_8)) {
        lines = output.lines().filter(line -> line.endsWith("}")).toList();
      }
      lines.stream()
          .filter(line -> line.startsWith("used "))
          .forEach(line -> used.add(line.substring("used ".length())));
      List<String[]> own =
          lines.stream()
              .filter(line -> line.startsWith("result "))
              .map(line -> line.split(" ", 3))
              .toList();
      own.forEach(
          result ->
              results
                  .computeIfAbsent(result[1], id -> ConcurrentHashMap.newKeySet())
                  .add(result[2]));
      int exit = process.waitFor();
      if (!killed.contains(name)) {
        assertThat(exit).isZero();
        return own.stream().map(result -> result[1]).toList();
      }
    }
  }
}
