package dev.assay.benchmark.contender;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import dev.assay.support.Invoice;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Keeps one contender warm in a JVM of its own. For each line {@code COMMAND URL COUNT} that it
 * reads, it does a round of work and prints a line.
 */
public final class Rounds {
  public static final String NO_VALUE = "no value";

  private static final OperatingSystemMXBean SYSTEM =
      ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
  private static final ThreadMXBean THREADS =
      ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
  private static final ExecutorService POOL = Executors.newCachedThreadPool();

  private Rounds() {}

  public static void main(String[] arguments) throws Exception {
    Map<String, Contender> byUrl = new HashMap<>();
    BufferedReader commands = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = commands.readLine(); line != null; line = commands.readLine()) {
      String[] words = line.split(" ", -1);
      String url = words[1];
      int count = Integer.parseInt(words[2]);
      if (!byUrl.containsKey(url)) {
        byUrl.put(url, FirstResult.connect(arguments[0], url));
      }
      Contender contender = byUrl.get(url);
      System.out.println(
          switch (words[0]) {
            case "cost" -> cost(contender, Workload.at(url), count);
            case "burst" -> burst(contender, Workload.at(url), count);
            default -> outcome(contender);
          });
    }
    System.exit(0);
  }

  /** Nanoseconds of processor time and bytes allocated per extraction, on all threads. */
  private static String cost(Contender contender, Workload workload, int count) throws IOException {
    String text = workload.text();
    Map<Long, Long> before = allocated();
    long start = SYSTEM.getProcessCpuTime();
    for (int i = 0; i < count; i++) {
      require(workload, contender.extract(text));
    }
    long time = SYSTEM.getProcessCpuTime() - start;
    long bytes =
        allocated().entrySet().stream()
            .mapToLong(
                thread -> Math.max(0, thread.getValue() - before.getOrDefault(thread.getKey(), 0L)))
            .sum();
    return time / count + " " + bytes / count;
  }

  private static Map<Long, Long> allocated() {
    return LongStream.of(THREADS.getAllThreadIds())
        .boxed()
        .collect(toMap(thread -> thread, THREADS::getThreadAllocatedBytes));
  }

  /** Nanoseconds until the last of so many extractions has ended. */
  private static String burst(Contender contender, Workload workload, int count) {
    String text = workload.text();
    long start = System.nanoTime();
    Stream.generate(() -> contender.start(text, POOL))
        .limit(count)
        .toList()
        .forEach(invoice -> require(workload, invoice.join()));
    return String.valueOf(System.nanoTime() - start);
  }

  private static void require(Workload workload, Invoice invoice) {
    if (invoice.lines().size() != workload.lines) {
      throw new IllegalStateException("Not the invoice that was served: " + invoice);
    }
  }

  private static String outcome(Contender contender) {
    Invoice invoice;
    try {
      invoice = contender.extract(Workload.SHORT.text());
    } catch (IOException | RuntimeException e) {
      return NO_VALUE;
    }
    return invoice == null ? NO_VALUE : describe(invoice);
  }

  /** One line of ASCII that is the same for equal invoices, however their amounts are written. */
  public static String describe(Invoice invoice) {
    String plain =
        invoice
            .toString()
            .replaceAll("((?:price|total)=\\d+)(?:\\.0+|(\\.\\d*[1-9])0*)\\b", "$1$2");
    return URLEncoder.encode(plain, UTF_8);
  }
}
