package dev.assay.evaluation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.support.ChildJvm;
import dev.assay.support.SavedEvaluations;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An eighth of the file and the heap by default, and the whole with {@code -Dassay.scale=true}. */
class LargeResultTest {
  private static final int SHARE = Boolean.getBoolean("assay.scale") ? 1 : 8;

  @Test
  void aResultOf63MegabytesLoadsAndIsSavedInAHeapOf512(@TempDir Path folder) throws Exception {
    int rows = 160_000 / SHARE;
    Path file = SavedEvaluations.write(folder.resolve("large.json"), rows);

    String printed = ChildJvm.run(512 / SHARE + "m", Copy.class, file, folder.resolve("copy.json"));

    assertThat(Files.size(file)).isGreaterThan(63_000_000 / SHARE);
    assertThat(printed).contains("valid " + rows + "/" + rows);
    assertThat(Files.size(folder.resolve("copy.json"))).isGreaterThan(Files.size(file));
  }

  static final class Copy {
    public static void main(String[] files) throws IOException {
      EvaluationResult result = EvaluationResult.load(Path.of(files[0]));
      result.save(Path.of(files[1]));
      System.out.println(result);
    }

    private Copy() {}
  }
}
