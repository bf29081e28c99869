package dev.assay.support;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/**
 * Public data sets and vendors' specifications, which are other people's and so are kept outside
 * the project. Suites that read them run only with {@code -Dassay.shared=FOLDER}.
 */
public final class SharedData {
  private SharedData() {}

  /** Enables a test only when the folder is given. */
  @Retention(RetentionPolicy.RUNTIME)
  @EnabledIfSystemProperty(named = "assay.shared", matches = ".+")
  public @interface Required {}

  public static Path path(String relative) {
    return Path.of(System.getProperty("assay.shared"), relative);
  }

  /** The rows of a JSON Lines file. */
  public static List<JsonNode> rows(String relative) throws IOException {
    List<JsonNode> rows = new ArrayList<>();
    for (String line : Files.readAllLines(path(relative))) {
      rows.add(Json.read(line));
    }
    return rows;
  }
}
