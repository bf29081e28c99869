package dev.assay.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.DeadLetter;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills writers, two at a time on one file. {@code -Dassay.kills=50} sets how many. */
class KilledWriterTest {
  private static final int KILLS = Integer.getInteger("assay.kills", 4);
  private static final int LONGEST_TEXT = 400_000;

  @TempDir Path folder;
  private final Deque<Process> writers = new ArrayDeque<>();

  @AfterEach
  void killTheRest() {
    writers.forEach(Process::destroyForcibly);
  }

  @Test
  void everyAcknowledgedLetterIsReadBack() throws Exception {
    Path file = folder.resolve("letters.jsonl");
    Random random = new Random(1);
    Set<String> acknowledged = new HashSet<>();
    start(file, "w0");
    for (int kill = 1; kill <= KILLS; kill++) {
      if (kill < KILLS) {
        start(file, "w" + kill);
      }
      acknowledged.addAll(kill(writers.element(), random.nextInt(1, 12), file));
      writers.remove();
    }

    List<Long> torn = new ArrayList<>();
    List<String> ids = new ArrayList<>();
    try (Stream<DeadLetter> letters = DeadLetterFile.read(file, torn::add)) {
      letters
          .map(DeadLetter::input)
          .forEach(
              input -> {
                String id = input.id().orElseThrow();
                assertThat(input.text().equals(textOf(id)))
                    .as("the text of %s is whole", id)
                    .isTrue();
                ids.add(id);
              });
    }
    System.out.printf(
        "%d kills: %d letters acknowledged, %d read back, %d torn lines%n",
        KILLS, acknowledged.size(), ids.size(), torn.size());
    assertThat(acknowledged).hasSizeGreaterThanOrEqualTo(KILLS);
    assertThat(ids).doesNotHaveDuplicates().containsAll(acknowledged);
    assertThat(torn).hasSizeLessThanOrEqualTo(KILLS);
  }

  private void start(Path file, String name) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    writers.add(
        new ProcessBuilder(
                java,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Child.class.getName(),
                file.toString(),
                name)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start());
  }

  /**
   * Lets a writer finish some letters, kills it as the file grows, and gives the ids it printed.
   */
  private static List<String> kill(Process writer, int letters, Path file) throws Exception {
    try (BufferedReader out = writer.inputReader(UTF_8)) {
      List<String> ids = new ArrayList<>();
      while (ids.size() < letters) {
        ids.add(requireNonNull(out.readLine(), "the writer died by itself"));
      }
      long size = Files.size(file);
      while (Files.size(file) == size && writer.isAlive()) {
        Thread.onSpinWait();
      }
      // SIGKILL. Through the handle, the pipe stays open for what was printed last.
      writer.toHandle().destroyForcibly();
      writer.waitFor();
      out.lines().forEach(ids::add);
      return ids;
    }
  }

  private static String textOf(String id) {
    return id + "é".repeat(new Random(id.hashCode() * 7919L).nextInt(LONGEST_TEXT));
  }

  /** Writes letters on two threads, and prints each one's id once it has been acknowledged. */
  static final class Child {
    public static void main(String[] args) throws IOException {
      DeadLetterFile sink = DeadLetterFile.open(Path.of(args[0]));
      String template = Files.readAllLines(Letters.SAMPLE).get(0);
      for (String thread : List.of("a", "b")) {
        new Thread(() -> write(sink, template, args[1] + thread)).start();
      }
    }

    private static void write(DeadLetterFile sink, String template, String name) {
      for (int i = 0; !System.out.checkError(); i++) {
        String id = name + i;
        try {
          sink.write(
              DeadLetter.fromJson(
                  template
                      .replace("mail-17", id)
                      .replace("Six hinges for Zoë, please.", textOf(id))));
        } catch (IOException e) {
          throw new UncheckedIOException(e);
        }
        System.out.print(id + "\n");
      }
    }

    private Child() {}
  }
}
