package dev.assay.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.DeadLetter;
import dev.assay.DeadLetterSink;
import dev.assay.Examples;
import dev.assay.Extraction;
import dev.assay.ExtractionError.Kind;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Redactor;
import dev.assay.Span;
import dev.assay.document.Documents;
import dev.assay.internal.document.Area;
import dev.assay.internal.document.Layout;
import dev.assay.internal.document.LayoutBuilder;
import dev.assay.internal.document.ReadLimits;
import dev.assay.internal.document.ReadSettings;
import dev.assay.internal.document.SourceFile;
import dev.assay.provider.Attachment;
import dev.assay.provider.Reply;
import dev.assay.support.Part;
import dev.assay.support.Results;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DocumentLetterTest {
  private static final SourceFile MAIL =
      new SourceFile(
          Path.of("in/Marsh.eml"), "message/rfc822", "the mail".getBytes(UTF_8), "sesame");
  private static final SourceFile SCAN =
      new SourceFile(null, "image/png", "the scan".getBytes(UTF_8), "sesame");
  private static final Input DOCUMENT = mailWithAScan();

  @TempDir Path folder;

  private static Input mailWithAScan() {
    LayoutBuilder out = new LayoutBuilder(new ReadLimits(ReadSettings.DEFAULTS));
    out.word("See Jo Lee order");
    out.startSource("Marsh.png");
    out.startPage(SCAN, 1);
    out.scannedWord("hinge", Area.of(0.1, 0.2, 0.3, 0.25), 0.75);
    out.cell();
    out.word("6", Area.of(0.7, 0.2, 0.72, 0.25));
    out.endPage();
    out.endSource();
    out.unread("Marsh.xls is damaged");
    return out.build(MAIL).toInput();
  }

  private static Extraction<Part> extract(Input input) {
    return Extractor.of(Part.class)
        .withProvider(request -> Reply.of(Results.json(Part.GOOD)))
        .extract(input);
  }

  private static Span nameIn(Input input) {
    return extract(input).trace().evidence().get("name");
  }

  private static DeadLetter redacted(DeadLetter letter, Redactor redactor) throws Exception {
    List<DeadLetter> kept = new ArrayList<>();
    DeadLetterSink sink = kept::add;
    sink.withRedaction(redactor).write(letter);
    return kept.get(0);
  }

  private static String base64(SourceFile file) {
    return Base64.getEncoder().encodeToString(file.bytes());
  }

  @Test
  void aDocumentRunsAgainWithItsBoxesAndItsFiles() throws IOException {
    Path file = folder.resolve("failed.jsonl");
    Letters.failing().withDeadLetters(DeadLetterFile.open(file)).extract(DOCUMENT.withId("m-1"));

    DeadLetter letter = Letters.in(file).get(0);

    Span name = nameIn(letter.input());
    assertThat(name.boxes()).hasSize(1).isEqualTo(nameIn(DOCUMENT).boxes());
    assertThat(name.source()).contains("Marsh.png");
    Layout layout = Layout.of(letter.input());
    assertThat(layout.words(0, 99)).isEqualTo(Layout.of(DOCUMENT).words(0, 99));
    assertThat(layout.rows()).hasSize(1).isEqualTo(Layout.of(DOCUMENT).rows());
    assertThat(layout.file().orElseThrow().bytes()).isEqualTo(MAIL.bytes());
    assertThat(layout.pages().get(0).file().bytes()).isEqualTo(SCAN.bytes());
    assertThat(Files.readString(file)).isEqualTo(letter.toJson() + "\n").doesNotContain("sesame");
  }

  @Test
  void anAttachmentThatWasNotReadIsFlaggedAgain() {
    Input again = DeadLetter.fromJson(Letters.of(DOCUMENT).toJson()).input();

    assertThat(extract(again).trace().needsReview())
        .isNotEmpty()
        .isEqualTo(extract(DOCUMENT).trace().needsReview());
  }

  @Test
  void aFileThatCouldNotBeReadFailsAgainForItsOwnReason() throws IOException {
    Input empty = Documents.readAll(Files.createFile(folder.resolve("a.pdf"))).toList().get(0);

    Input again = DeadLetter.fromJson(Letters.of(empty).toJson()).input();

    assertThat(again.id()).contains("a.pdf");
    assertThat(Results.errorOf(extract(again)).kind()).isEqualTo(Kind.UNREADABLE_INPUT);
    assertThat(Results.errorOf(extract(again)).message())
        .isEqualTo(Results.errorOf(extract(empty)).message());
  }

  @Test
  void aRejectedAnswerKeepsItsBoxes() {
    Extraction<Part> result =
        Letters.failing()
            .withProvider(request -> Reply.of(Results.json("{'name':'hinge','qty':-1}")))
            .extract(DOCUMENT);

    DeadLetter letter = DeadLetter.fromJson(DeadLetter.of((Extraction.Failure<?>) result).toJson());

    assertThat(letter.trace().rejectedAnswer().orElseThrow().evidence().get("name").boxes())
        .isEqualTo(nameIn(DOCUMENT).boxes());
  }

  @Test
  void redactionDropsTheFilesAndSeesTheirNames() throws Exception {
    DeadLetter letter = redacted(Letters.of(DOCUMENT), text -> text.replace("Marsh", "X"));

    assertThat(letter.toJson()).doesNotContain("Marsh", base64(MAIL), base64(SCAN));
    assertThat(nameIn(letter.input()).boxes()).isEqualTo(nameIn(DOCUMENT).boxes());
    assertThat(nameIn(letter.input()).source()).contains("X.png");
  }

  @Test
  void aRedactorChoosesAmongTheFiles() throws Exception {
    Redactor keepsImages =
        new Redactor() {
          @Override
          public String redact(String text) {
            return text;
          }

          @Override
          public Optional<Attachment> redactAttachment(Attachment file) {
            return Optional.of(file).filter(kept -> kept.mediaType().startsWith("image/"));
          }
        };

    assertThat(redacted(Letters.of(DOCUMENT), keepsImages).toJson())
        .contains(base64(SCAN))
        .doesNotContain(base64(MAIL));
  }

  @Test
  void aTextThatWasRedactedOrEditedHasNoBoxesRatherThanWrongOnes() throws Exception {
    DeadLetter masked = redacted(Letters.of(DOCUMENT), text -> text.replace("Jo Lee", "[name]"));
    DeadLetter edited = DeadLetter.fromJson(Letters.of(DOCUMENT).toJson().replace("Jo Lee", "a"));

    assertThat(Results.tree(masked.toJson()).at("/input/document/layout/words").asText()).isEmpty();
    assertThat(nameIn(masked.input()).boxes()).isEmpty();
    assertThat(nameIn(edited.input()).boxes()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'' | files | [] | \"files\" is empty",
        "/files/0 | base64 | \"%\" | must be Base64",
        "/files/0 | mediaType | \"mail\" | media type",
        "/layout | words | \"AAAA\" | cut short",
        "/layout | pages | [] | do not fit",
        "/layout/pages/0 | file | 2 | there is no file 2",
        "/layout/rows/0 | end | 999 | do not fit"
      })
  void aDamagedDocumentIsNamed(String owner, String key, String value, String cause) {
    JsonNode json = Results.tree(Letters.of(DOCUMENT).toJson());
    ((ObjectNode) json.at("/input/document" + owner)).set(key, Results.tree(value));
    String damaged = json.toString();

    assertThatThrownBy(() -> DeadLetter.fromJson(damaged).toJson())
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void theExamplesThatWereShownAreKeptAndRedacted() throws Exception {
    Examples examples = Examples.load(Files.createFile(folder.resolve("rows.jsonl")));
    examples.add(Letters.failing(), Input.of("6 hinges").withId("Marsh-1"), Part.HINGE);
    DeadLetter letter =
        DeadLetter.of(
            (Extraction.Failure<?>) Letters.failing().withExamples(examples).extract("7 hinges"));

    assertThat(DeadLetter.fromJson(letter.toJson()).trace().exampleIds())
        .containsExactly("Marsh-1");
    assertThat(redacted(letter, text -> text.replace("Marsh", "X")).trace().exampleIds())
        .containsExactly("X-1");
  }
}
