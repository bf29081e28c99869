package dev.assay.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.lang.module.ModuleReference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The module {@code shop}, whose module path holds what it requires and no more, as in Maven. */
public final class ModularApp {
  private static final String MAIN =
      """
      package shop;
      import dev.assay.*;
      public class Main {
        public static void main(String[] args) { %s }
        static void show(java.util.function.Supplier<Extractor<?>> source, String... replies) {
          Extractor<?> extractor;
          try {
            extractor = source.get();
          } catch (IllegalArgumentException | IllegalStateException e) {
            System.out.println(e.getMessage());
            return;
          }
          var fake = dev.assay.testing.FakeProvider.replying();
          for (String reply : replies) fake.thenReply(reply.replace('\\'', '"'));
          Extraction<?> result = extractor.withProvider(fake).extract("text");
          System.out.println(result.orElseThrow() + " after "
              + result.trace().attempts().get(0).issues().stream().map(Issue::message).toList());
        }
      }
      """;
  private static final Pattern REQUIRES = Pattern.compile("requires ([\\w.]+);");

  private static final List<Path> LIBRARIES =
      Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
          .map(Path::of)
          .filter(
              entry ->
                  Files.isRegularFile(entry) || Files.exists(entry.resolve("module-info.class")))
          .toList();

  private final ModuleFinder finder = ModuleFinder.of(LIBRARIES.toArray(Path[]::new));
  private final Path folder;
  private final Map<String, String> sources;

  /** In the statements, {@code show(() -> extractor, replies…)} prints a value or a refusal. */
  public ModularApp(Path folder, Map<String, String> sources, String statements) {
    assumeTrue(finder.find("dev.assay").isPresent(), "Assay was compiled without its module-info");
    this.folder = folder;
    this.sources = new HashMap<>(sources);
    this.sources.put("shop/Main.java", MAIN.formatted(statements));
  }

  /** What the program prints, given these directives in its module-info.java. */
  public String run(String directives) throws IOException, InterruptedException {
    return launch(directives, false);
  }

  /** Like {@link #run}, with the jars that no module requires on the class path. */
  public String runWithTheRestOnTheClassPath(String directives)
      throws IOException, InterruptedException {
    return launch(directives, true);
  }

  private String launch(String directives, boolean withTheRest)
      throws IOException, InterruptedException {
    Set<Path> modules = new HashSet<>();
    REQUIRES.matcher(directives).results().forEach(found -> collect(found.group(1), modules));
    sources.put("module-info.java", "module shop {" + directives + "}");
    Javac.compile(folder, sources, "--module-path", joined(modules.stream()));

    Path errors = folder.resolve("errors.txt");
    Process process =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "--class-path",
                joined(LIBRARIES.stream().filter(jar -> withTheRest && !modules.contains(jar))),
                "--module-path",
                joined(Stream.concat(Stream.of(folder), modules.stream())),
                "--module",
                "shop/shop.Main")
            .redirectError(errors.toFile())
            .start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8).strip();
    assertThat(process.waitFor()).as("%s%n%s", output, Files.readString(errors)).isZero();
    return output;
  }

  private void collect(String name, Set<Path> modules) {
    ModuleReference module = finder.find(name).orElse(null);
    if (module != null && modules.add(Path.of(module.location().orElseThrow()))) {
      module.descriptor().requires().stream()
          .filter(other -> !other.modifiers().contains(ModuleDescriptor.Requires.Modifier.STATIC))
          .forEach(other -> collect(other.name(), modules));
    }
  }

  private static String joined(Stream<Path> entries) {
    return entries.map(Path::toString).collect(joining(File.pathSeparator));
  }
}
