package dev.assay.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;

/** Compiles sources with the tests' class path. */
public final class Javac {
  private Javac() {}

  /** Writes the sources, named by their paths, into the folder and compiles them there. */
  public static void compile(Path folder, Map<String, String> sources) throws IOException {
    compile(folder, sources, "-cp", System.getProperty("java.class.path"));
  }

  /** Like {@link #compile(Path, Map)}, with these options in place of that class path. */
  public static void compile(Path folder, Map<String, String> sources, String... options)
      throws IOException {
    List<String> arguments =
        new ArrayList<>(List.of("-proc:none", "-encoding", "UTF-8", "-d", folder.toString()));
    arguments.addAll(List.of(options));
    for (var source : sources.entrySet()) {
      Path file = folder.resolve(source.getKey());
      Files.createDirectories(file.getParent());
      arguments.add(Files.writeString(file, source.getValue()).toString());
    }
    var errors = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, errors, errors, arguments.toArray(String[]::new));
    assertThat(status).as(errors.toString(UTF_8)).isZero();
  }
}
