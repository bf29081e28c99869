package dev.assay.benchmark;

import static dev.assay.benchmark.contender.Workload.LONG;
import static dev.assay.benchmark.contender.Workload.SHORT;
import static dev.assay.benchmark.contender.Workload.SLOW;

import dev.assay.benchmark.contender.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;

/**
 * Prints what an extraction costs each entrant, as a ratio to the first. They take turns in every
 * round, and a figure is the median of the rounds' ratios, so a machine's moods cancel out.
 */
final class Costs {
  private static final int ROUNDS = 15;

  /** Gives one or more figures for a round. */
  private interface Measure {
    String of(Entrant entrant) throws IOException, InterruptedException;
  }

  private final List<Entrant> entrants;
  private final InvoiceServer server;

  Costs(List<Entrant> entrants, InvoiceServer server) {
    this.entrants = entrants;
    this.server = server;
  }

  void printFreshStart() throws IOException, InterruptedException {
    var rounds = rounds(1, entrant -> String.valueOf(entrant.firstResult(server.url(SHORT))));
    print("Fresh JVM to first result", rounds, 0, 1e6, "ms");
  }

  void printShort() throws IOException, InterruptedException {
    var rounds = rounds(10, cost(SHORT, 3_000));
    print("CPU, 2-line invoice", rounds, 0, 1e3, "us");
    print("Allocation, 2-line invoice", rounds, 1, 1e3, "kB");
  }

  void printLong() throws IOException, InterruptedException {
    print("CPU, 200-line invoice", rounds(6, cost(LONG, 700)), 0, 1e3, "us");
  }

  void printBurst() throws IOException, InterruptedException {
    Measure second =
        entrant -> {
          entrant.ask("burst", server.url(SLOW), 1_000); // starts threads and opens connections
          return entrant.ask("burst", server.url(SLOW), 1_000);
        };
    print("1,000 at once, 200 ms server", rounds(2, second), 0, 1e6, "ms");
  }

  private Measure cost(Workload workload, int count) {
    return entrant -> entrant.ask("cost", server.url(workload), count);
  }

  /** The answers by round and then by entrant, without the rounds that warm up. */
  private List<List<String>> rounds(int warmUps, Measure measure)
      throws IOException, InterruptedException {
    List<List<String>> rounds = new ArrayList<>();
    while (rounds.size() < warmUps + ROUNDS) {
      List<String> round = new ArrayList<>();
      for (Entrant entrant : entrants) {
        round.add(measure.of(entrant));
      }
      rounds.add(round);
    }
    return rounds.subList(warmUps, rounds.size());
  }

  private void print(String title, List<List<String>> rounds, int column, double per, String unit) {
    System.out.printf("%n%-32s %6s %14s %12s%n", title, "ratio", "middle half", "median");
    for (int i = 0; i < entrants.size(); i++) {
      int entrant = i;
      double[] own = sorted(rounds, round -> figure(round.get(entrant), column) / per);
      double[] ratios =
          sorted(
              rounds, round -> figure(round.get(entrant), column) / figure(round.get(0), column));
      System.out.printf(
          Locale.ROOT,
          "  %-30s %6.2f %5.2f to %5.2f %9.0f %s%n",
          entrants.get(entrant).name,
          ratios[ROUNDS / 2],
          ratios[ROUNDS / 4],
          ratios[3 * ROUNDS / 4],
          own[ROUNDS / 2],
          unit);
    }
  }

  private static double[] sorted(List<List<String>> rounds, ToDoubleFunction<List<String>> figure) {
    return rounds.stream().mapToDouble(figure).sorted().toArray();
  }

  private static double figure(String answer, int column) {
    return Double.parseDouble(answer.split(" ", -1)[column]);
  }
}
