package dev.assay.evaluation;

import static dev.assay.evaluation.Runs.PARTS;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.TypeToken;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Usage;
import dev.assay.support.LogCapture;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class EvaluationTest {
  private static final Path SAMPLE = Path.of("src/test/resources/formats/evaluation-1.json");

  @TempDir Path folder;

  private EvaluationResult mixedRun(Consumer<EvaluationProgress> listener) throws IOException {
    FakeProvider fake =
        FakeProvider.replying(Part.BAD)
            .thenReply(Reply.of(Part.GOOD).withUsage(Usage.of(30, 8).withCachedTokens(4)))
            .thenReply("{\"name\":\"hinge\",\"qty\":7}")
            .thenRefuse("No.");
    return Runs.hinges(folder, 3)
        .withProgress(listener)
        .run(PARTS.withMaxAttempts(2).withSchemaVersion("part", "2").withProvider(fake));
  }

  @Test
  void reportsProgressAndFigures() throws IOException {
    List<String> lines = new ArrayList<>();

    EvaluationResult result = mixedRun(progress -> lines.add(progress.toString()));

    assertThat(lines)
        .containsExactly(
            "[1/3] \"0\": 2 of 2 correct", "[2/3] \"1\": 1 of 2 correct", "[3/3] \"2\": REFUSED");
    assertThat(result.validRate()).isEqualTo(2 / 3.0);
    assertThat(result.fields()).hasToString("{name=2 of 3 correct, qty=1 of 3 correct}");
    assertThat(result.rows().get(0).answer()).hasValue(Part.GOOD);
    assertThat(result)
        .hasToString(
            "part version 2: valid 2/3, correct fields 50.0% of 6, wrong values returned 1, 4"
                + " calls, 30 tokens in (4 cached), 8 out");
  }

  @ParameterizedTest
  @EnumSource(names = {"ACCESS_DENIED", "MISCONFIGURED"})
  void stopsWhenEveryOtherRowWouldFailToo(ProviderException.Kind kind) throws IOException {
    Evaluation evaluation = Runs.hinges(folder, 5);
    FakeProvider fake = FakeProvider.replying(Part.GOOD).thenFail(kind);

    assertThatThrownBy(() -> evaluation.run(PARTS.withProvider(fake)))
        .hasMessageStartingWith("Stopped after 1 of 5 rows. " + kind)
        .isInstanceOfSatisfying(
            EvaluationStoppedException.class,
            stopped -> assertThat(stopped.partialResult().score()).hasToString("2 of 2 correct"));
  }

  @Test
  void stopsAtAnInterruptAndKeepsIt() throws IOException {
    Evaluation evaluation =
        Runs.hinges(folder, 5).withProgress(progress -> Thread.currentThread().interrupt());

    Throwable thrown = catchThrowable(() -> Runs.run(evaluation, PARTS, Part.GOOD));

    assertThat(Thread.interrupted()).isTrue();
    assertThat(thrown).hasMessageStartingWith("Stopped after 1 of 5 rows. CANCELLED");
  }

  @Test
  void aListenerThatThrowsIsLoggedAndSpoilsNothing() throws IOException {
    try (LogCapture log = new LogCapture()) {
      EvaluationResult result =
          mixedRun(
              progress -> {
                throw new IllegalStateException("secret");
              });

      assertThat(result.rows()).hasSize(3);
      assertThat(log.warnings())
          .anyMatch(line -> line.contains("listener threw java.lang.IllegalStateException"))
          .noneMatch(line -> line.contains("secret"));
    }
  }

  @Test
  void aLeniencyThatThrowsLeavesTheRowsBefore() throws IOException {
    Evaluation evaluation =
        Runs.hinges(folder, 3)
            .withLeniency(
                Leniency.ofNumbers((label, answer) -> label.divide(answer).intValue() == 1));

    assertThatThrownBy(() -> Runs.run(evaluation, PARTS, Part.GOOD, "{'name':'hinge','qty':7}"))
        .hasMessageContainingAll("Stopped after 1 of 3 rows", "rows.jsonl, line 2")
        .hasCauseInstanceOf(ArithmeticException.class)
        .isInstanceOfSatisfying(
            EvaluationStoppedException.class,
            stopped -> {
              assertThat(stopped.error()).isEmpty();
              assertThat(stopped.partialResult().score()).hasToString("2 of 2 correct");
            });
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void savingReplacesAFileInOneStepAndKeepsItsLinkAndPermissions() throws IOException {
    Path file =
        Files.writeString(Files.createDirectory(folder.resolve("in")).resolve("a.json"), "old");
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r-----"));
    Path link = Files.createSymbolicLink(folder.resolve("link.json"), file);
    EvaluationResult result = mixedRun(progress -> {});

    try (InputStream openedBefore = Files.newInputStream(file)) {
      Thread.currentThread().interrupt();
      result.save(link);
      assertThat(Thread.interrupted()).isTrue();
      assertThat(openedBefore).hasContent("old");
    }

    assertThat(EvaluationResult.load(file).rows()).hasSize(3);
    assertThat(link).isSymbolicLink();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
        .isEqualTo("rw-r-----");
    assertThat(folder.resolve("in").toFile().list()).containsExactly("a.json");
  }

  @Test
  void aSavedResultLoadsAsItWas() throws IOException {
    EvaluationResult result = mixedRun(progress -> {});
    Path file = folder.resolve("new/result.json");

    result.save(file);
    EvaluationResult.load(file).save(folder.resolve("again.json"));

    assertThat(EvaluationResult.load(file)).hasToString(result.toString());
    assertThat(folder.resolve("again.json")).hasSameBinaryContentAs(file);
  }

  @Test
  void aResultLoadsWithItsKeysInAnyOrder() throws IOException {
    String format = "\"formatVersion\": 1";
    String moved =
        Files.readString(SAMPLE)
            .replace(format + ",", "")
            .replaceFirst("}\\s*$", "," + format + "}");
    Path file = Files.writeString(folder.resolve("x.json"), moved);

    assertThat(EvaluationResult.load(file)).hasToString(EvaluationResult.load(SAMPLE).toString());
  }

  @Test
  void readsTheFirstFormatVersion() throws IOException {
    EvaluationResult sample = EvaluationResult.load(SAMPLE);

    assertThat(sample).hasToString(mixedRun(progress -> {}).toString());
    assertThat(sample.rows().get(2).errorKind()).hasValue(ExtractionError.Kind.REFUSED);
    sample.writeHtml(folder.resolve("sample.html"));
    assertThat(folder.resolve("sample.html")).content(UTF_8).contains(">hinge</mark>");
  }

  @ParameterizedTest
  @CsvSource({
    "'\"formatVersion\": 1', '\"formatVersion\": 2', format version 2 is newer than 1",
    "'\"end\": 9', '\"end\": 99', 'evidence[0]: 4 to 99 is no stretch'",
    "assay-evaluation, assay-recording, another kind of file",
    "'\"calls\": 2', '\"calls\": -2', 'rows[0]: \"calls\" must be a whole number'"
  })
  void aFileThatCannotBeReadSaysWhy(String from, String to, String cause) throws IOException {
    Path file =
        Files.writeString(folder.resolve("x.json"), Files.readString(SAMPLE).replace(from, to));

    assertThatThrownBy(() -> EvaluationResult.load(file)).hasMessageContainingAll("x.json", cause);
  }

  @ParameterizedTest
  @CsvSource({
    "'', 'x.json: expected a JSON object, got nothing'",
    "'{|\"a\": 1,|<<<<<<< HEAD|}', 'x.json, line 3: expected a JSON object'",
    "'{|\"a\": NaN}', 'x.json, line 2: expected a JSON object'",
    "'{|// note|}', 'x.json, line 2: expected a JSON object'",
    "'{|\"a\": [', 'x.json, line 2: expected a JSON object'",
    "'{}|{}', 'x.json, line 2: expected a JSON object'"
  })
  void brokenJsonIsNamedByItsLineAndNotByTheParsersSettings(String lines, String cause)
      throws IOException {
    Path file = Files.writeString(folder.resolve("x.json"), lines.replace('|', '\n'));

    assertThatThrownBy(() -> EvaluationResult.load(file))
        .hasMessageContaining(cause)
        .hasMessageNotContaining("Feature");
  }

  @Test
  void textStaysTextInTheReport() throws IOException {
    String markup = "</pre><script>alert(1)</script><img src=x> %s";
    Evaluation evaluation =
        Runs.of(folder, Runs.row(markup, "{'" + markup + "':'" + markup + "'}"), Runs.row(2, "{}"));
    Extractor<Map<String, String>> maps =
        Extractor.of(new TypeToken<Map<String, String>>() {}).withSchemaVersion(markup, markup);
    EvaluationResult before =
        Runs.run(evaluation, maps, "{'" + markup + "':'" + markup + "'}", "{}");
    EvaluationResult after =
        Runs.run(evaluation, maps, "{'" + markup + "':'<script>'}", "{'<script>':1}");

    after.writeHtml(folder.resolve("run.html"));
    after.comparedTo(before).writeHtml(folder.resolve("both.html"));

    for (String page : List.of("run.html", "both.html")) {
      String html = Files.readString(folder.resolve(page));
      assertThat(html).doesNotContain("<script", "<img", "<link", "url(", "http:", "https:");
      assertThat(html.replaceAll("</?mark.*?>", ""))
          .contains(
              "text of &lt;/pre&gt;&lt;script&gt;alert(1)", "default-src 'none'", "INVALID_OUTPUT");
    }
    assertThat(folder.resolve("both.html")).content(UTF_8).contains("Rows that got worse");
  }
}
