package dev.assay.support;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.File;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.extension.ExtensionContext;

/**
 * Public data sets and vendors' specifications, which are other people's and so are kept outside
 * the project. Suites that read them run only with {@code -Dassay.shared=FOLDER}.
 */
public final class SharedData {
  private static final String FOLDER = System.getProperty("assay.shared", "");

  private SharedData() {}

  /** Enables a test only when the folder is given. */
  @Retention(RetentionPolicy.RUNTIME)
  @EnabledIf("dev.assay.support.SharedData#isGiven")
  public @interface Required {}

  /** Prints each skip, since Maven shows only how many there were. */
  static boolean isGiven(ExtensionContext test) {
    if (FOLDER.isEmpty()) {
      System.out.printf(
          "Skipped %s%s: it needs outside data, in -Dassay.shared=FOLDER.%n",
          test.getRequiredTestClass().getSimpleName(),
          test.getTestMethod().map(method -> "." + method.getName()).orElse(""));
    }
    return !FOLDER.isEmpty();
  }

  /** A file or a folder. It must hold something, or a loop over it would pass with no cases. */
  public static Path path(String relative) {
    Path path = Path.of(FOLDER, relative);
    try (Stream<Path> all = Files.walk(path.toRealPath())) {
      if (all.map(Path::toFile).filter(File::isFile).anyMatch(file -> file.length() > 0)) {
        return path;
      }
      throw new IOException("It is empty.");
    } catch (IOException e) {
      throw new AssertionError("-Dassay.shared names " + FOLDER + ", which lacks " + relative, e);
    }
  }

  /** The rows of a JSON Lines file. */
  public static List<JsonNode> rows(String relative) throws IOException {
    return Files.readAllLines(path(relative)).stream().map(Results::tree).toList();
  }
}
