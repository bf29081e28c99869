package dev.assay;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.support.Javac;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Keeps the README and the docs true: their Java compiles, and their links lead somewhere. */
class DocsTest {
  private static final Pattern JAVA_BLOCK = Pattern.compile("(?ms)^```java\\R(.*?)^```");
  private static final Pattern RECORD = Pattern.compile("(?ms)^record .*?\\{}$");
  private static final Pattern IMPORT = Pattern.compile("(?m)^import .*;$");
  private static final Pattern MEMBER =
      Pattern.compile("(?m)^(public|private|static|void|@Test|@Bean)\\b");
  private static final Pattern LOCAL_LINK = Pattern.compile("]\\((?!https?:)([^)#]+)");
  private static final Pattern SECTION_LINK = Pattern.compile("]\\((?!https?:)([^)#]*)#([^)]+)");
  private static final Pattern HEADING = Pattern.compile("(?m)^#+ (.*)");

  private static final String PACKAGES =
      """
      com.fasterxml.jackson.annotation jakarta.validation.constraints java.io java.math java.net
      java.nio.file java.time java.util java.util.function java.util.stream org.junit.jupiter.api
      """;

  private static final String SCOPE =
      "String text; Provider provider; Extractor<Invoice> invoices;";

  static List<Path> pages() throws IOException {
    try (Stream<Path> docs = Files.list(Path.of("docs"))) {
      return Stream.concat(
              Stream.of(Path.of("README.md")),
              docs.filter(page -> page.toString().endsWith(".md")).sorted())
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void javaBlocksCompile(Path page, @TempDir Path folder) throws IOException {
    Map<String, String> sources = new HashMap<>();
    for (MatchResult block : JAVA_BLOCK.matcher(Files.readString(page)).results().toList()) {
      String name = "Block" + sources.size();
      sources.put(name + ".java", asClass(name, block.group(1)));
    }

    if (!sources.isEmpty()) {
      sources.put("Invoice.java", imports() + readmeRecords());
      Javac.compile(folder, sources);
    }
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadToFiles(Path page) throws IOException {
    assertThat(
            LOCAL_LINK
                .matcher(Files.readString(page))
                .results()
                .map(link -> page.resolveSibling(link.group(1))))
        .allMatch(Files::exists);
  }

  @ParameterizedTest
  @MethodSource("pages")
  void linksLeadToSections(Path page) throws IOException {
    for (MatchResult link : SECTION_LINK.matcher(Files.readString(page)).results().toList()) {
      Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
      assertThat(anchorsOf(target)).as("the sections of %s", target).contains(link.group(2));
    }
  }

  private static Stream<String> anchorsOf(Path page) throws IOException {
    return HEADING
        .matcher(Files.readString(page))
        .results()
        .map(heading -> heading.group(1).toLowerCase(Locale.ROOT))
        .map(words -> words.replaceAll("[^\\w -]", "").replace(' ', '-'));
  }

  @Test
  void theReadmeListsEveryPage() throws IOException {
    assertThat(Files.readString(Path.of("README.md")))
        .contains(pages().stream().skip(1).map(page -> "docs/" + page.getFileName()).toList());
  }

  private static String asClass(String name, String block) throws IOException {
    String body = IMPORT.matcher(block).replaceAll("");
    return imports()
        + IMPORT.matcher(block).results().map(MatchResult::group).collect(joining())
        + ("class " + name + " {" + SCOPE)
        + (MEMBER.matcher(body).find() ? body : "void run() throws Exception {" + body + "}")
        + "}";
  }

  /** The {@code Invoice} of every page is the one that a reader has copied from the README. */
  private static String readmeRecords() throws IOException {
    return RECORD
        .matcher(Files.readString(Path.of("README.md")))
        .results()
        .map(MatchResult::group)
        .collect(joining());
  }

  private static String imports() throws IOException {
    return Stream.concat(Stream.of(PACKAGES.split("\\s+")), publicPackages().stream())
            .map(each -> "import " + each + ".*;")
            .collect(joining())
        + "import org.jspecify.annotations.Nullable;"
        + "import static org.assertj.core.api.Assertions.*;";
  }

  private static List<String> publicPackages() throws IOException {
    Path source = Path.of("src", "main", "java");
    try (Stream<Path> files = Files.walk(source)) {
      return files
          .filter(file -> file.endsWith("package-info.java"))
          .map(file -> source.relativize(file.getParent()).toString().replace(File.separator, "."))
          .filter(name -> !name.contains(".internal"))
          .toList();
    }
  }
}
