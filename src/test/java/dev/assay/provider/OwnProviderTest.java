package dev.assay.provider;

import static dev.assay.provider.Outcomes.ORDER;
import static dev.assay.provider.Outcomes.errorOf;
import static dev.assay.provider.Outcomes.parts;
import static dev.assay.support.ModelServer.error;
import static dev.assay.support.ModelServer.ok;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.assay.Extraction;
import dev.assay.ExtractionError.Kind;
import dev.assay.ExtractionRun;
import dev.assay.Input;
import dev.assay.RunOptions;
import dev.assay.RunStoppedException;
import dev.assay.support.Javac;
import dev.assay.support.ModelServer;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles the provider that the manual shows, and runs it against a server. */
class OwnProviderTest {
  private static final HttpClient HTTP = HttpClient.newHttpClient();

  private static String sample;
  private static Method factory;

  @BeforeAll
  static void compileTheSample(@TempDir Path folder) throws Exception {
    String page = Files.readString(Path.of("docs/providers.md"));
    int start = page.indexOf("static Provider plainText");
    sample = page.substring(start, page.indexOf("```", start));
    String imports = "import dev.assay.provider.*; import java.net.*; import java.net.http.*;";
    Javac.compile(
        folder, Map.of("Sample.java", imports + "public class Sample { public " + sample + "}"));
    URL[] path = {folder.toUri().toURL()};
    try (var loader = new URLClassLoader(path, Provider.class.getClassLoader())) {
      factory = loader.loadClass("Sample").getMethod("plainText", HttpClient.class, URI.class);
    }
  }

  private static Provider at(ModelServer server) throws ReflectiveOperationException {
    return (Provider) factory.invoke(null, HTTP, URI.create(server.url()));
  }

  @Test
  void theJavadocShowsTheSameCode() throws IOException {
    String source = Files.readString(Path.of("src/main/java/dev/assay/provider/Provider.java"));

    assertThat(source.replaceAll("(?m)^ \\*", "")).containsIgnoringWhitespaces(sample);
  }

  @Test
  void aRateLimitIsRetriedAndABadReplyIsRepaired() throws Exception {
    var limited = error(429, "Slow down").withHeader("Retry-After", "0");
    try (var server = ModelServer.start(limited, ok(Wire.NONE_ORDERED), ok(Wire.GOOD))) {
      Extraction<Part> result = parts(at(server)).extract(ORDER);

      assertThat(result.orElseThrow()).isEqualTo(Part.HINGES);
      assertThat(result.trace().attempts()).hasSize(2);
      assertThat(server.requests()).hasSize(3);
      assertThat(server.requests().get(2).body()).contains(ORDER, Wire.NONE_ORDERED);
    }
  }

  @Test
  void aWaitPastTheDeadlineIsReported() throws Exception {
    try (var server = ModelServer.start(error(429, "Later").withHeader("Retry-After", "3600"))) {
      var error = errorOf(parts(at(server)).extract(ORDER));

      assertThat(error.kind()).isEqualTo(Kind.RATE_LIMITED);
      assertThat(error.retryAfter()).contains(Duration.ofHours(1));
    }
  }

  @Test
  void aComplaintAboutAModeThatWasNotUsedRejectsOneRequest() throws Exception {
    try (var server = ModelServer.start(error(400, "This model does not support tools"))) {
      assertThat(errorOf(parts(at(server)).extract(ORDER)).kind()).isEqualTo(Kind.REQUEST_REJECTED);
      assertThat(server.requests()).hasSize(1);
    }
  }

  @Test
  void deniedAccessStopsARunOfFiftyInputs() throws Exception {
    var inputs = IntStream.range(0, 50).mapToObj(i -> Input.of(ORDER + i));
    try (var server = ModelServer.start(error(403, "Forbidden"));
        ExtractionRun<Part> run =
            parts(at(server)).extractAll(inputs, RunOptions.defaults().withConcurrency(4))) {
      assertThatExceptionOfType(RunStoppedException.class)
          .isThrownBy(() -> run.forEach(result -> {}))
          .satisfies(stopped -> assertThat(stopped.kind()).isEqualTo(Kind.ACCESS_DENIED));
      assertThat(server.requests()).hasSizeBetween(1, 4);
    }
  }
}
