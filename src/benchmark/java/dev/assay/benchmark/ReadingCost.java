package dev.assay.benchmark;

import dev.assay.Extractor;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Reply;
import dev.assay.support.Part;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.Locale;

/** Prints how much more it costs to read a reply that is ten times as long, for awkward replies. */
final class ReadingCost {
  private static final int SHORT = 100_000;
  private static final int ROUNDS = 15;
  private static final List<String> FILLERS =
      List.of(
          "Some prose. ",
          "a { b ",
          "{",
          "[",
          "{\"a\":",
          "{\"a\": x} ",
          "[1] ",
          "} ] ",
          "\"",
          "<think>",
          "</think>",
          "<think></think>",
          "{\"a\" </think>",
          "```\n",
          "[/*",
          "{\"name\":\"pin\",\"qty\":1} ");

  private ReadingCost() {}

  static void print() {
    System.out.printf(
        "%n%-34s %12s %12s %6s%n", "Reply made of", "100 kB, ms", "1 MB, ms", "ratio");
    for (String filler : FILLERS) {
      Extractor<Part> shorter = reading(filler, SHORT);
      Extractor<Part> longer = reading(filler, 10 * SHORT);
      double least = Double.MAX_VALUE;
      double most = Double.MAX_VALUE;
      for (int round = 0; round < ROUNDS; round++) {
        least = Math.min(least, millis(shorter, 10) / 10);
        most = Math.min(most, millis(longer, 1));
      }
      System.out.printf(
          Locale.ROOT,
          "%-34s %12.2f %12.2f %6.1f%n",
          Json.quote(filler),
          least,
          most,
          most / least);
    }
  }

  private static Extractor<Part> reading(String filler, int length) {
    Reply reply = Reply.of(filler.repeat(length / filler.length()) + Part.GOOD);
    return Extractor.of(Part.class).withProvider(request -> reply).withMaxAttempts(1);
  }

  /** This thread's own processor time, which other load on the machine does not change much. */
  private static double millis(Extractor<Part> extractor, int times) {
    var threads = ManagementFactory.getThreadMXBean();
    long start = threads.getCurrentThreadCpuTime();
    for (int i = 0; i < times; i++) {
      extractor.extract("six hinges");
    }
    return (threads.getCurrentThreadCpuTime() - start) / 1e6;
  }
}
