package dev.assay.evaluation;

import static dev.assay.evaluation.Runs.PARTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Examples;
import dev.assay.Input;
import dev.assay.Verdict;
import dev.assay.document.DocumentException;
import dev.assay.document.DocumentOptions;
import dev.assay.document.Documents;
import dev.assay.internal.document.Layout;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Attachment;
import dev.assay.provider.Reply;
import dev.assay.support.LogCapture;
import dev.assay.support.Part;
import dev.assay.support.Results;
import dev.assay.support.SimplePdf;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rows that name a document, in an evaluation and as examples. */
class FileRowsTest {
  @TempDir Path folder;
  private Path order;

  @BeforeEach
  void saveADocument() throws IOException {
    order = save("in/my order.pdf", "Send 6 of the hinge");
  }

  private Path save(String name, String line) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.write(file, SimplePdf.of(line));
  }

  /** A row for each string of keys, in a folder beside that of the document. */
  private Path rows(String... keys) throws IOException {
    List<String> lines = new ArrayList<>();
    for (String own : keys) {
      lines.add(
          Results.json("{'id':'r" + lines.size() + "'," + own + ",'expected':")
              + Results.json(Part.GOOD)
              + "}");
    }
    return Files.write(
        Files.createDirectories(folder.resolve("rows")).resolve("rows.jsonl"), lines);
  }

  private static List<Input> inputsOf(Evaluation evaluation) {
    List<Input> inputs = new ArrayList<>();
    evaluation.run(
        PARTS
            .withProvider(request -> Reply.of(Results.json(Part.GOOD)))
            .withCheck(
                (part, input) -> {
                  inputs.add(input);
                  return Verdict.pass();
                }));
    return inputs;
  }

  private static String shownFrom(Examples examples) {
    FakeProvider fake = FakeProvider.replying(Results.json(Part.GOOD));
    PARTS.withProvider(fake).withExamples(examples).extract("6 of the hinge, please").orElseThrow();
    return fake.requests().get(0).messages().get(0).text();
  }

  @Test
  void aRowNamesItsDocumentFromTheRowsFolder() throws IOException {
    Path rows =
        rows(
            "'file':'../in/my order.pdf','context':'Urgent'",
            "'file':" + Json.quote(order.toString()));

    List<Input> inputs = inputsOf(Evaluation.of(rows));

    assertThat(inputs).extracting(input -> input.id().orElseThrow()).containsExactly("r0", "r1");
    assertThat(inputs).extracting(Input::text).containsOnly(Documents.read(order).text());
    assertThat(inputs).allMatch(input -> Layout.of(input).pages().size() == 1);
    assertThat(inputs.get(0).context()).contains("Urgent");
    assertThat(shownFrom(Examples.load(rows))).contains("Send 6 of the hinge");
  }

  @Test
  void theFilesCanBeReadInAnotherWay() throws IOException {
    Path rows = rows("'file':'../in/my order.pdf'");
    DocumentOptions tiny = DocumentOptions.defaults().withMaxBytes(10);

    assertThatThrownBy(() -> Evaluation.of(rows, file -> Documents.read(file, tiny)))
        .hasMessageContaining("withMaxBytes");
    assertThatThrownBy(() -> Examples.load(rows, file -> Documents.read(file, tiny)))
        .hasMessageContaining("withMaxBytes");
  }

  @Test
  void withBothTheTextIsReadAndTheFileAddsItsPagesWhileItAgrees() throws IOException {
    String text = Json.quote(Documents.read(order).text());
    Path rows =
        rows(
            "'file':'../in/my order.pdf','text':" + text,
            "'file':'gone.pdf','text':'Six hinges'",
            "'file':'../in/my order.pdf','text':'Mended by hand'",
            "'file':17,'text':'From batch 17'");

    try (LogCapture log = new LogCapture()) {
      List<Input> inputs = inputsOf(Evaluation.of(rows));

      assertThat(inputs.subList(1, 4))
          .extracting(Input::text)
          .containsExactly("Six hinges", "Mended by hand", "From batch 17");
      assertThat(inputs)
          .extracting(input -> Layout.of(input).pages().size())
          .containsExactly(1, 0, 0, 0);
      assertThat(Examples.load(rows).size()).isEqualTo(4);
      assertThat(log.warnings())
          .singleElement()
          .asString()
          .contains("Rows affected: 3", "line 2", "gone.pdf");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "'gone.pdf' | the file \"gone.pdf\" of row \"r1\" cannot be read",
        "'../empty.pdf' | empty",
        "'a\\u0000b' | of row \"r1\" cannot be read",
        "5 | \"file\" must be a string"
      })
  void aBadFileIsNamedWithItsRow(String file, String cause) throws IOException {
    Files.createFile(folder.resolve("empty.pdf"));
    Path rows = rows("'text':'Fine'", "'file':" + file);

    assertThatThrownBy(() -> Evaluation.of(rows))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll("rows.jsonl, line 2", cause);
    assertThatThrownBy(() -> Examples.load(rows))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll("rows.jsonl, line 2", cause);
  }

  @Test
  void theDocumentsOwnErrorIsTheCause() throws IOException {
    Path rows = rows("'file':'gone.pdf'");

    assertThatThrownBy(() -> Evaluation.of(rows)).hasCauseInstanceOf(DocumentException.class);
  }

  @Test
  void aKeyThatLooksLikeInputIsWarnedOfOnce() throws IOException {
    Path rows =
        rows(
            "'text':'a','attachments':[],'source':'mail'",
            "'text':'b','attachments':['secret.png']",
            "'text':'c','attachments':['secret.png']");

    try (LogCapture log = new LogCapture()) {
      assertThat(inputsOf(Evaluation.of(rows))).allMatch(input -> input.attachments().isEmpty());
      Examples.load(rows);

      assertThat(log.warnings())
          .hasSize(2)
          .allSatisfy(
              warning ->
                  assertThat(warning)
                      .contains("\"attachments\" is not read", "Rows affected: 2", "line 2")
                      .doesNotContain("secret"));
    }
  }

  @Test
  void aCorrectionNamesItsFileAndOutlastsIt() throws IOException {
    Path rows = rows();

    Examples.load(rows).add(PARTS, Documents.read(order), Part.HINGE);

    assertThat(Results.tree(Files.readString(rows)).path("file").asText())
        .isEqualTo("../in/my order.pdf");
    assertThat(Layout.of(inputsOf(Evaluation.of(rows)).get(0)).pages()).hasSize(1);
    Files.delete(order);
    assertThat(shownFrom(Examples.load(rows))).contains("Send 6 of the hinge");
  }

  @Test
  void filesThatShareANameKeepARowEach() throws IOException {
    Path rows = rows();
    Path other = save("later/my order.pdf", "Another 6 of the hinge");
    Examples examples = Examples.load(rows);

    for (Path file : List.of(order, other, order, other)) {
      examples.add(PARTS, Documents.read(file), Part.HINGE);
    }

    assertThat(Files.readAllLines(rows)).hasSize(2);
    assertThat(Examples.load(rows).size()).isEqualTo(2);
  }

  @Test
  void aCorrectionLeavesTheOtherRowsFilesUnread() throws IOException {
    Path rows = rows("'file':'../in/my order.pdf'");
    String before = Files.readString(rows);
    Examples examples = Examples.load(rows);
    Files.delete(order);

    examples.add(PARTS, Input.of("Six hinges"), Part.HINGE);

    assertThat(Files.readString(rows)).startsWith(before).contains("Six hinges");
  }

  @Test
  void aCorrectionSaysThatItLeavesAttachmentsOut() throws IOException {
    Input input = Input.of("Six hinges").withAttachment(Attachment.of("image/png", new byte[] {1}));

    try (LogCapture log = new LogCapture()) {
      Examples.load(rows()).add(PARTS, input, Part.HINGE);

      assertThat(log.warnings()).singleElement().asString().contains("without its attachments");
    }
  }
}
