package dev.assay.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Extractor;
import dev.assay.support.ChildJvm;
import dev.assay.support.Part;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLockInterruptionException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Another process holds the lock of one file. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class LockedFileTest {
  @TempDir Path folder;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private Path locked;
  private Extractor<Part> failing;
  private Process holder;

  @BeforeEach
  void lock() throws IOException {
    locked = folder.resolve("locked.jsonl");
    failing = Letters.failing().withDeadLetters(DeadLetterFile.open(locked));
    failing.extract("first");
    holder = ChildJvm.start("32m", Holder.class, locked);
    assertThat(holder.inputReader(UTF_8).readLine()).isEqualTo("locked");
  }

  @AfterEach
  void release() {
    holder.destroyForcibly();
    threads.shutdownNow();
  }

  @Test
  void onlyThatFileWaitsAndItLosesNothing() throws Exception {
    Future<?> writing = threads.submit(() -> failing.extract("second"));
    Future<List<String>> reading = threads.submit(() -> Letters.textsIn(locked));
    assertThatThrownBy(() -> writing.get(300, TimeUnit.MILLISECONDS))
        .isInstanceOf(TimeoutException.class);

    Path other = folder.resolve("other.jsonl");
    Letters.failing().withDeadLetters(DeadLetterFile.open(other)).extract("elsewhere");
    assertThat(Letters.textsIn(other)).containsExactly("elsewhere");
    assertThat(writing).isNotDone();
    assertThat(reading).isNotDone();

    holder.getOutputStream().close();
    writing.get();
    assertThat(reading.get()).startsWith("first");
    assertThat(Letters.textsIn(locked)).containsExactly("first", "second");
  }

  @Test
  void aReaderThatWaitsCanBeInterrupted() {
    Thread.currentThread().interrupt();

    assertThatThrownBy(() -> Letters.in(locked)).isInstanceOf(FileLockInterruptionException.class);
    assertThat(Thread.interrupted()).isTrue();
  }

  /** Holds the lock until its input ends. */
  static final class Holder {
    public static void main(String[] arguments) throws IOException {
      try (FileChannel file = FileChannel.open(Path.of(arguments[0]), WRITE)) {
        file.lock();
        System.out.println("locked");
        System.in.readAllBytes();
      }
    }

    private Holder() {}
  }
}
