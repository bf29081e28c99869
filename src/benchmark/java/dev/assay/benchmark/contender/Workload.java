package dev.assay.benchmark.contender;

import java.nio.file.Path;

/**
 * What a server answers, by the last segment of its base URL. Every contender loads this at its
 * start, so it keeps clear of lambdas and the like, whose first use would be charged to the floor.
 */
public enum Workload {
  SHORT(2, 0),
  LONG(200, 0),
  SLOW(2, 200);

  public final int lines;
  public final int delayMillis;

  Workload(int lines, int delayMillis) {
    this.lines = lines;
    this.delayMillis = delayMillis;
  }

  static Workload at(String baseUrl) {
    return valueOf(baseUrl.substring(baseUrl.lastIndexOf('/') + 1));
  }

  /** The request that Assay sends for this text, which the floor sends as it is. */
  public Path requestFile() {
    return Path.of("target", "benchmark", name());
  }

  public String text() {
    StringBuilder text =
        new StringBuilder("Harbor Supply\nInvoice INV-2041 of 4 March 2026, in EUR, paid\n");
    for (int line = 1; line <= lines; line++) {
      text.append("2 x Mooring rope, type ").append(line).append(", at 12.50\n");
    }
    return text.append("Total ").append(25 * lines).append(".00\n").toString();
  }
}
