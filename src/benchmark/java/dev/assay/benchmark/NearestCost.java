package dev.assay.benchmark;

import static java.util.stream.Collectors.joining;

import dev.assay.Examples;
import dev.assay.Extractor;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Reply;
import dev.assay.support.Part;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;

/**
 * Prints what an extraction costs among 10,000 examples and among 100,000, and how often it finds
 * the row of which its input is a copy with every third word changed.
 */
final class NearestCost {
  private static final int FEW = 10_000;
  private static final int WORDS = 40;
  private static final int QUERIES = 200;
  private static final int ROUNDS = 7;

  private NearestCost() {}

  static void print() throws IOException {
    System.out.printf(
        "%n%-12s %12s %12s %6s %16s%n",
        "Vocabulary", "10,000, ms", "100,000, ms", "ratio", "found of " + QUERIES);
    for (int vocabulary : List.of(50_000, 500)) {
      Trial few = Trial.of(FEW, vocabulary);
      Trial many = Trial.of(10 * FEW, vocabulary);
      double least = Double.MAX_VALUE;
      double most = Double.MAX_VALUE;
      for (int round = 0; round < ROUNDS; round++) {
        least = Math.min(least, few.millis());
        most = Math.min(most, many.millis());
      }
      System.out.printf(
          Locale.ROOT,
          "%-12d %12.2f %12.2f %6.1f %11d, %d%n",
          vocabulary,
          least,
          most,
          most / least,
          few.found(),
          many.found());
    }
  }

  private record Trial(Extractor<Part> extractor, int step, List<String> inputs) {
    static Trial of(int rows, int vocabulary) throws IOException {
      Random random = new Random(rows);
      List<List<String>> texts =
          IntStream.range(0, rows)
              .mapToObj(
                  row -> IntStream.range(0, WORDS).mapToObj(i -> word(random, vocabulary)).toList())
              .toList();
      Path file = Benchmarks.WORK.resolve("examples.jsonl");
      Files.write(
          file, IntStream.range(0, rows).mapToObj(row -> line(row, texts.get(row))).toList());
      int step = rows / QUERIES;
      List<String> inputs =
          IntStream.range(0, QUERIES)
              .mapToObj(
                  query ->
                      IntStream.range(0, WORDS)
                          .mapToObj(
                              i ->
                                  i % 3 == 0
                                      ? word(random, vocabulary)
                                      : texts.get(query * step).get(i))
                          .collect(joining(" ")))
              .toList();
      Reply reply = Reply.of(Part.GOOD);
      return new Trial(
          Extractor.of(Part.class).withProvider(request -> reply).withExamples(Examples.load(file)),
          step,
          inputs);
    }

    /** This thread's own processor time for one extraction. */
    double millis() {
      var threads = ManagementFactory.getThreadMXBean();
      long start = threads.getCurrentThreadCpuTime();
      inputs.forEach(input -> extractor.extract(input).orElseThrow());
      return (threads.getCurrentThreadCpuTime() - start) / 1e6 / QUERIES;
    }

    long found() {
      return IntStream.range(0, QUERIES)
          .filter(
              query ->
                  extractor
                      .extract(inputs.get(query))
                      .trace()
                      .exampleIds()
                      .get(0)
                      .equals("" + query * step))
          .count();
    }
  }

  private static String line(int id, List<String> words) {
    return "{\"id\":%s,\"text\":%s,\"expected\":{\"name\":\"%s\",\"qty\":2}}"
        .formatted(id, Json.quote(String.join(" ", words)), words.get(0));
  }

  /** As in a language, the word of rank n comes about once for every n of the first. */
  private static String word(Random random, int vocabulary) {
    int rank = (int) Math.pow(vocabulary, random.nextDouble());
    return Integer.toString(rank, 26)
        .chars()
        .mapToObj(digit -> Character.toString('a' + Character.digit(digit, 26)))
        .collect(joining());
  }
}
