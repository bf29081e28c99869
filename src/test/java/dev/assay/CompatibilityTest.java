package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.support.Javac;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The quick form of {@code .ci/compare-behaviour}, which needs no build of the release. */
class CompatibilityTest {
  private static final Path PROGRAM = Path.of("src/compatibility");

  @Test
  void theUsersProgramPrintsWhatItDidOnTheRelease(@TempDir Path folder) throws Exception {
    Map<String, String> sources = new HashMap<>();
    try (var files = Files.newDirectoryStream(PROGRAM.resolve("java/example/compatibility"))) {
      for (Path file : files) {
        sources.put(file.getFileName().toString(), Files.readString(file));
      }
    }
    Javac.compile(folder, sources);

    PrintStream console = System.out;
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    try (var loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      System.setOut(new PrintStream(printed, true, UTF_8));
      loader
          .loadClass("example.compatibility.Main")
          .getMethod("main", String[].class)
          .invoke(null, (Object) new String[] {PROGRAM.resolve("stored").toString()});
    } finally {
      System.setOut(console);
    }

    assertThat(printed.toString(UTF_8).lines())
        .containsExactlyElementsOf(Files.readAllLines(PROGRAM.resolve("output.txt")));
  }
}
