package dev.assay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.internal.document.DocumentLibrary;
import dev.assay.support.ModelServer;
import dev.assay.support.Results;
import dev.assay.support.SampleInvoice;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Runs the examples as programs, which is also the test of a model chosen by the environment. */
@Timeout(120)
class ExamplesTest {
  private static final String MISCOUNTED =
      Results.json(
          "{'vendor':'Müller','number':'7','issued':'2026-03-04','lines':[{'item':'Rope','quantity':2,'unitPrice':1.50}],'tax':null,'total':4}");

  @TempDir Path folder;
  @TempDir Path out;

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

  private Run invoices(Path source, Map<String, String> environment) throws Exception {
    return run(example.invoice.Main.class, environment, source.toString(), out.toString());
  }

  @Test
  void theInvoiceExampleSortsAFolderAndABadFileFailsAlone() throws Exception {
    byte[] pdf = Files.readAllBytes(SampleInvoice.FILE);
    Files.write(folder.resolve("a-damaged.pdf"), Arrays.copyOf(pdf, 40));
    Files.write(folder.resolve("b.pdf"), pdf);
    Files.writeString(
        folder.resolve("c.txt"), "\uFEFFMüller 7, 2026-03-04\r\n2 x Rope 1.50\r\nTotal 4\r\n\r\n");
    try (var server = ModelServer.replying(SampleInvoice.JSON, MISCOUNTED)) {
      Run run =
          invoices(
              folder, Map.of("ASSAY_MODEL", "compatible:local", "ASSAY_BASE_URL", server.url()));

      assertThat(run.output())
          .containsSubsequence(
              "[1/3] a-damaged.pdf",
              "  UNREADABLE_INPUT",
              "[2/3] b.pdf",
              "  accepted",
              "[3/3] c.txt",
              "  to review: total: the lines and the tax come to 3.00",
              "Invoice[vendor=Müller, number=7",
              "1 accepted, 1 to review, 1 failed.");
      assertThat(run.status()).isEqualTo(1);
      assertThat(server.body(1).at("/messages/1/content").asText())
          .startsWith("<document>\nMüller 7, 2026-03-04\n2 x Rope 1.50\nTotal 4\n");
    }
    assertThat(Files.readAllLines(out.resolve("accepted.jsonl")))
        .containsExactly("{\"file\":\"b.pdf\",\"invoice\":" + SampleInvoice.JSON + "}");
    assertThat(Files.readString(out.resolve("review.html")))
        .containsSubsequence("a-damaged.pdf", "c.txt", "b.pdf", "data:image/png");
  }

  @Test
  void theInvoiceExampleDependsOnEveryLibraryThatReadsFiles() throws Exception {
    String pom = Files.readString(Path.of("examples/invoice/pom.xml"));
    String coordinates = pom.replaceAll("</\\w+Id>\\s*<\\w+>", ":");

    for (Field field : DocumentLibrary.class.getFields()) {
      assertThat(coordinates).contains(((DocumentLibrary) field.get(null)).artifact());
    }
  }

  @Test
  void withNoModelTheErrorSaysWhatToSet() throws Exception {
    Run run = invoices(Files.writeString(folder.resolve("invoice.txt"), "Müller"), Map.of());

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
