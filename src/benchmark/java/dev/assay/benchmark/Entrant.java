package dev.assay.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.assay.benchmark.contender.FirstResult;
import dev.assay.benchmark.contender.Rounds;
import dev.assay.benchmark.contender.Workload;
import java.io.IOException;
import java.nio.file.Path;

/** A contender on a class path of its own, since the peers' jars clash with Assay's. */
final class Entrant implements AutoCloseable {
  final String name;
  private final String contender;
  private final String classPath;
  private Process warm;

  Entrant(String name, String contender, String classPath) {
    this.name = name;
    this.contender = contender;
    this.classPath = classPath;
  }

  /** Nanoseconds from the start of a JVM to its first invoice. */
  long firstResult(String url) throws IOException, InterruptedException {
    long start = System.nanoTime();
    Process fresh = launch(FirstResult.class, url);
    String lines = answerOf(fresh);
    long time = System.nanoTime() - start;
    if (fresh.waitFor() != 0 || Integer.parseInt(lines) != Workload.SHORT.lines) {
      throw new IOException(name + " did not give the invoice; see " + log());
    }
    return time;
  }

  /** Has the warm JVM do one of the commands of {@link Rounds}. */
  String ask(String command, String url, int count) throws IOException {
    if (warm == null) {
      warm = launch(Rounds.class, url);
    }
    warm.outputWriter(UTF_8).append(command + " " + url + " " + count + "\n").flush();
    return answerOf(warm);
  }

  private String answerOf(Process process) throws IOException {
    String line = process.inputReader(UTF_8).readLine();
    if (line == null) {
      throw new IOException(name + " died; see " + log());
    }
    return line;
  }

  private Process launch(Class<?> main, String url) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    return new ProcessBuilder(java, "-Xmx1g", "-cp", classPath, main.getName(), contender, url)
        .redirectError(log().toFile())
        .start();
  }

  private Path log() {
    return Benchmarks.WORK.resolve(name.replaceAll("\\W+", "-") + ".log");
  }

  @Override
  public void close() {
    if (warm != null) {
      warm.destroy();
    }
  }
}
