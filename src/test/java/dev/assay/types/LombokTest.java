package dev.assay.types;

import static dev.assay.support.Results.accepted;
import static dev.assay.support.Results.issuesOf;
import static dev.assay.support.Results.schemaOf;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.assay.Extractor;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On classes that Lombok itself makes, in a compiler of their own. */
class LombokTest {
  private static final String IMPORTS =
      """
      import io.swagger.v3.oas.annotations.media.Schema;
      import jakarta.validation.constraints.*;
      import java.util.*;
      import lombok.*;
      import lombok.experimental.SuperBuilder;
      import lombok.extern.jackson.Jacksonized;
      """;

  private static final String FIELDS =
      """
      { @Schema(maxLength = 3) String name;
        @Builder.Default @Min(1) int qty = 1;
        @Builder.Default @NotNull String currency = "EUR"; }
      """;

  private static final String CLASSES =
      """
      @Data @Builder @NoArgsConstructor @AllArgsConstructor class Bean %1$s
      @Getter @SuperBuilder abstract class Base %1$s
      @Getter @SuperBuilder @Jacksonized class Derived extends Base {}
      @Value @Builder @Jacksonized class Built %1$s
      @Value @Builder @Jacksonized class Basket { @Singular List<String> items; }
      @Value @Builder @Jacksonized class Broken { @Builder.Default @Min(1) int qty = 0; }
      @Value class Bare { String name; int qty; }
      @Value @Builder class Unmarked { String name; }
      @Value
      @Builder @Jacksonized
      class Advised { String name; int qty; }
      """;

  private static URLClassLoader classes;

  @BeforeAll
  static void compile(@TempDir Path folder) throws Exception {
    String classPath = System.getProperty("java.class.path");
    Process javac =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "javac").toString(),
                "-J-XX:TieredStopAtLevel=1",
                "-cp",
                classPath,
                "-processor",
                "lombok.launch.AnnotationProcessorHider$AnnotationProcessor",
                "-d",
                folder.toString(),
                source(folder, "two", "", CLASSES),
                source(
                    folder,
                    "three",
                    "lombok.jacksonized.jacksonVersion += 3",
                    "@Value @Builder @Jacksonized class Built %s"),
                source(
                    folder,
                    "named",
                    "lombok.anyConstructor.addConstructorProperties = true",
                    "@Value @Builder @AllArgsConstructor class Built %s"))
            .redirectErrorStream(true)
            .start();
    String output = new String(javac.getInputStream().readAllBytes(), UTF_8);
    assertThat(javac.waitFor()).as(output).isZero();
    classes =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, LombokTest.class.getClassLoader());
  }

  private static String source(Path folder, String name, String config, String code)
      throws IOException {
    Path own = Files.createDirectory(folder.resolve(name));
    Files.writeString(own.resolve("lombok.config"), config);
    String source = "package " + name + ";\n" + IMPORTS + code.formatted(FIELDS);
    return Files.writeString(own.resolve("Classes.java"), source).toString();
  }

  @AfterAll
  static void close() throws IOException {
    classes.close();
  }

  private static Extractor<?> extractor(String name) throws ClassNotFoundException {
    return Extractor.of(classes.loadClass(name));
  }

  private static <T> String roundTrip(Extractor<T> extractor, String reply) {
    return extractor.toJson(accepted(extractor, reply)).replace('"', '\'');
  }

  @ParameterizedTest
  @ValueSource(strings = {"two.Built", "two.Bean", "two.Derived", "three.Built", "named.Built"})
  void aBuilderDefaultAppliesHoweverTheClassIsBuilt(String name) throws Exception {
    Extractor<?> extractor = extractor(name);

    assertThat(schemaOf(extractor).get("required")).hasToString("[\"name\"]");
    assertThat(roundTrip(extractor, "{'name':'nut','qty':null}"))
        .isEqualTo("{'name':'nut','qty':1,'currency':'EUR'}");
    assertThat(roundTrip(extractor, "{'name':'nut','qty':2,'currency':'NOK'}"))
        .isEqualTo("{'name':'nut','qty':2,'currency':'NOK'}");
    assertThat(issuesOf(extractor, "{'name':'bolt','qty':0}")).hasSize(2);
    assertThat(issuesOf(extractor, "{}")).containsExactly("name: is required but missing");
  }

  @Test
  void aDefaultIsHeldToTheConstraints() throws Exception {
    assertThat(issuesOf(extractor("two.Broken"), "{}"))
        .containsExactly("qty: must be greater than or equal to 1");
  }

  @Test
  void aSingularListIsOneProperty() throws Exception {
    assertThat(roundTrip(extractor("two.Basket"), "{'items':['a']}")).isEqualTo("{'items':['a']}");
  }

  @Test
  void aBareValueIsToldTheLineThatMendsIt() throws Exception {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> extractor("two.Bare"))
        .withMessageEndingWith("add this line above the class: @Builder @Jacksonized");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> extractor("two.Unmarked"))
        .withMessageEndingWith("add this line above the class: @Jacksonized");
    assertThat(roundTrip(extractor("two.Advised"), "{'name':'nut','qty':2}"))
        .isEqualTo("{'name':'nut','qty':2}");
  }
}
