package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.support.ModelServer;
import dev.assay.support.Results;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples as programs, which is also the test of a model chosen by the environment. */
@Timeout(120)
class ExamplesTest {
  private static final String INVOICE =
      Results.json(
          "{'vendor':'Müller','number':'7','issued':'2026-03-04','lines':[{'item':'Rope','quantity':2,'unitPrice':1.50}],'total':3}");

  @TempDir Path folder;

  private record Run(int status, String output) {}

  private static Run run(Class<?> main, Map<String, String> environment, String... args)
      throws Exception {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Dfile.encoding=UTF-8",
                "-Dstdout.encoding=UTF-8",
                "-cp",
                System.getProperty("java.class.path"),
                main.getName()));
    command.addAll(List.of(args));
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().clear();
    builder.environment().putAll(environment);
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    return new Run(process.waitFor(), output);
  }

  @Test
  void theInvoiceExampleReadsAFileAsWindowsSavesIt() throws Exception {
    Path file =
        Files.writeString(folder.resolve("invoice.txt"), "\uFEFFMüller\r\n2 x Rope\r\n\r\n");
    try (var server = ModelServer.replying(INVOICE)) {
      Run run =
          run(
              example.invoice.Main.class,
              Map.of("ASSAY_MODEL", "compatible:local", "ASSAY_BASE_URL", server.url()),
              file.toString());

      assertThat(run.output())
          .contains("Invoice[vendor=Müller, number=7", "Invoice from local: 1 attempt");
      assertThat(run.status()).isZero();
      assertThat(server.body(0).at("/messages/1/content").asText())
          .isEqualTo("<document>\nMüller\n2 x Rope\n</document>");
    }
  }

  @Test
  void theInvoiceExampleNamesAnotherEncoding() throws Exception {
    Path file =
        Files.writeString(folder.resolve("invoice.txt"), "Müller", StandardCharsets.ISO_8859_1);

    assertThat(run(example.invoice.Main.class, Map.of(), file.toString()).output())
        .contains("is not UTF-8 text");
  }

  @Test
  void withNoModelTheErrorSaysWhatToSet() throws Exception {
    Run run = run(example.invoice.Main.class, Map.of());

    assertThat(run.output()).contains("MISCONFIGURED", "ASSAY_MODEL");
    assertThat(run.status()).isEqualTo(1);
  }

  @Test
  void theResearchExampleRejectsEachFaultByName() throws Exception {
    assertThat(run(example.research.Main.class, Map.of()).output())
        .containsSubsequence(
            "no_json: the reply is prose",
            "wrapping: there is prose around the JSON",
            "missing: citations",
            "missing: confidence",
            "missing: needsHumanReview",
            "unknown_key: mood",
            "accepted, for review: citations: there is no source called brochure",
            "DecimalMax: confidence: must be less than or equal to 1",
            "for a person to correct: {",
            "citations=[], confidence=0.0, needsHumanReview=true]");
  }
}
