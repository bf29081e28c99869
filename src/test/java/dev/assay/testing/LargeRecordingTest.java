package dev.assay.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extractor;
import dev.assay.provider.Provider;
import dev.assay.provider.Reply;
import dev.assay.support.ChildJvm;
import dev.assay.support.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A recording too large to rewrite after each call keeps the promises of a small one. */
class LargeRecordingTest {
  private static final Extractor<Integer> COUNTS = Extractor.of(Integer.class);
  private static final int CALLS = 60;
  private static final Provider COUNTER =
      request -> Reply.of("{\"value\":" + Results.lastMessage(request).replaceAll("\\D", "") + "}");

  @TempDir Path folder;

  private static String text(int count) {
    return count + " Muttern für Zoë, and more words.".repeat(200);
  }

  private static int replayed(Path file, int count) throws IOException {
    return COUNTS.withProvider(Recording.replay(file)).extract(text(count)).orElseThrow();
  }

  private static Extractor<Integer> filled(Provider model, Path file) throws IOException {
    Extractor<Integer> recording = COUNTS.withProvider(Recording.record(model, file));
    IntStream.range(0, CALLS).forEach(count -> recording.extract(text(count)));
    return recording;
  }

  @Test
  void itIsCompleteAfterEachCallWithoutBeingReplaced() throws IOException {
    Path file = folder.resolve("recording.json");
    Extractor<Integer> recording = filled(COUNTER, file);
    Object identity = Files.readAttributes(file, BasicFileAttributes.class).fileKey();

    for (int count = CALLS; count < CALLS + 3; count++) {
      recording.extract(text(count));

      assertThat(replayed(file, count)).isEqualTo(count);
      assertThat(replayed(file, count - CALLS)).isEqualTo(count - CALLS);
      assertThat(Files.readAttributes(file, BasicFileAttributes.class).fileKey())
          .isEqualTo(identity);
    }
  }

  @Test
  void aRepeatedRequestKeepsItsOutcomesInTurn() throws IOException {
    Path file = folder.resolve("recording.json");
    AtomicInteger calls = new AtomicInteger();
    filled(request -> Reply.of("{\"value\":" + calls.getAndIncrement() + "}"), file)
        .extract(text(0));
    Extractor<Integer> replaying = COUNTS.withProvider(Recording.replay(file));

    assertThat(replaying.extract(text(0)).orElseThrow()).isZero();
    assertThat(replaying.extract(text(0)).orElseThrow()).isEqualTo(CALLS);
  }

  @Test
  void aDeletedFileComesBackWhole() throws IOException {
    Path file = folder.resolve("recording.json");
    Extractor<Integer> recording = filled(COUNTER, file);

    Files.delete(file);
    recording.extract(text(CALLS));

    assertThat(replayed(file, CALLS - 1)).isEqualTo(CALLS - 1);
  }

  @Test
  void anyOrderOfCallsLeavesTheSameBytes() throws Exception {
    ChildJvm.run("128m", Shuffled.class, folder.resolve("1"), folder.resolve("2"));

    assertThat(folder.resolve("1")).hasSameBinaryContentAs(folder.resolve("2"));
    assertThat(replayed(folder.resolve("1"), CALLS - 1)).isEqualTo(CALLS - 1);
  }

  /** Records the same calls into each file, each time in another order. */
  static final class Shuffled {
    public static void main(String[] files) throws IOException {
      List<Integer> counts = new ArrayList<>(IntStream.range(0, CALLS).boxed().toList());
      Random random = new Random(1);
      for (String file : files) {
        Extractor<Integer> recording =
            COUNTS.withProvider(Recording.record(COUNTER, Path.of(file)));
        Collections.shuffle(counts, random);
        counts.forEach(count -> recording.extract(text(count)).orElseThrow());
      }
    }

    private Shuffled() {}
  }
}
