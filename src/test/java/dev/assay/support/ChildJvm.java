package dev.assay.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs a class of the tests in a JVM of its own. */
public final class ChildJvm {
  private ChildJvm() {}

  public static Process start(String heap, Class<?> main, Object... arguments) throws IOException {
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = System.getProperty("java.class.path");
    List<String> command =
        Stream.concat(
                Stream.of(
                    java,
                    "-XX:TieredStopAtLevel=1",
                    "-Xmx" + heap,
                    "-cp",
                    classPath,
                    main.getName()),
                Stream.of(arguments).map(String::valueOf))
            .toList();
    return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT).start();
  }

  /** What it prints. It must end well. */
  public static String run(String heap, Class<?> main, Object... arguments)
      throws IOException, InterruptedException {
    Process child = start(heap, main, arguments);
    try {
      String output = new String(child.getInputStream().readAllBytes(), UTF_8);
      assertThat(child.waitFor()).as(output).isZero();
      return output;
    } finally {
      child.destroy();
    }
  }
}
