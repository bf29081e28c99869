package dev.assay.evaluation;

import static dev.assay.evaluation.Runs.PARTS;
import static dev.assay.evaluation.Runs.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.assay.Extractor;
import dev.assay.support.Part;
import dev.assay.support.Results;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class LabelledRowsTest {
  private static final String FIRST = Results.json(row("a", Part.GOOD));
  private static final String SECOND = Results.json(row("é", Part.GOOD));

  @TempDir Path folder;

  static Stream<String> asSaved() {
    return Stream.of(
        FIRST + "\n" + SECOND,
        "\uFEFF" + FIRST + "\r\n" + SECOND + "\r\n",
        FIRST + "\r" + SECOND + "\r",
        "\uFEFF\n" + FIRST + "  \n \t\n\n\uFEFF" + SECOND + "\n\n",
        "[" + FIRST + "," + SECOND + "]",
        Results.tree(FIRST).toPrettyString() + "\n" + Results.tree(SECOND).toPrettyString(),
        "\uFEFF\r\n [\r\n" + (FIRST + "," + SECOND).replace(",", ",\r\n  ") + "\r\n]\r\n");
  }

  @ParameterizedTest
  @MethodSource("asSaved")
  void readsFilesAsEditorsSaveThem(String content) throws IOException {
    EvaluationResult result = Runs.run(Runs.of(folder, content), PARTS, Part.GOOD, Part.GOOD);

    assertThat(result.rows()).extracting(RowResult::text).containsExactly("text of a", "text of é");
    assertThat(result.score().accuracy()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource({"windows-1252, 2", "UTF-16, 1", "x-UTF-16LE-BOM, 1", "UTF-16LE, 1"})
  void anotherEncodingIsNamedWithItsLine(String charset, int line) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("rows.jsonl"), FIRST + "\n" + SECOND, Charset.forName(charset));

    assertThatThrownBy(() -> Evaluation.of(file))
        .isInstanceOf(IOException.class)
        .hasMessageContainingAll("rows.jsonl, line " + line + ":", "UTF-8");
  }

  static Stream<Arguments> badRows() {
    return Stream.of(
        arguments(FIRST, "the id \"a\" is already used at"),
        arguments("{'id':'b','text':", "expected a JSON object"),
        arguments(SECOND + SECOND, "expected a JSON object"),
        arguments("[1]", "got an array"),
        arguments("{'id':'b','expected':{}}", "\"text\" is missing"),
        arguments("{'id':'b','text':5,'expected':{}}", "\"text\" must be a string, got 5"),
        arguments(
            "{'id':null,'text':'t','expected':{}}", "\"id\" must be a string or a whole number"),
        arguments("{'id':'b','text':'t'}", "\"expected\" is missing"),
        arguments(row("b", "{'qty':1,'qty':2}"), "Duplicate"),
        arguments(
            row("b", "{'colour':null}"),
            "expected.colour is not in the schema, which has [name, qty]"),
        arguments(
            row("b", "{'qty':'6'}"),
            "expected.qty is the string \"6\", but its type in the schema is integer"));
  }

  @ParameterizedTest
  @MethodSource("badRows")
  void aBadRowIsNamedBeforeAnyCall(String line, String cause) {
    FakeProvider fake = FakeProvider.replying();

    assertThatThrownBy(() -> Runs.of(folder, FIRST, "", line).run(PARTS.withProvider(fake)))
        .hasMessageContainingAll("rows.jsonl, line 3: ", cause);
    assertThat(fake.requests()).isEmpty();
  }

  static Stream<Arguments> badArrays() {
    return Stream.of(
        arguments(FIRST + "]", "line 3, row 2: the id \"a\" is already used at"),
        arguments("5]", "line 3, row 2: expected a JSON object, got 5"),
        arguments("{'id':'b',\n'text':'t'}]", "line 3, row 2: \"expected\" is missing"),
        arguments(row("b", "{'colour':null}") + "]", "line 3, row 2: expected.colour is not in"),
        arguments(SECOND, "line 3: expected a JSON object in UTF-8: Unexpected end-of-input"),
        arguments(SECOND + "]\n[]", "line 4: expected a JSON object in UTF-8: more follows"));
  }

  @ParameterizedTest
  @MethodSource("badArrays")
  void aBadRowOfAnArrayIsNamedToo(String rest, String cause) {
    assertThatThrownBy(() -> Runs.run(Runs.of(folder, "[", FIRST + ",", rest), PARTS))
        .hasMessageContaining("rows.jsonl, " + cause);
  }

  record Due(Optional<LocalDate> day) {}

  @ParameterizedTest
  @ValueSource(strings = {"04/03/2026", "2026-3-4", "2026-02-30", "2026-03-04T00:00:00", ""})
  void aDateThatNoAnswerCouldEqualIsNamedUnlessALeniencyMayTakeIt(String day) throws IOException {
    Evaluation evaluation = Runs.of(folder, row(1, "{'day':'" + day + "'}"));
    Evaluation lenient = evaluation.withLeniency("day", Leniency.ofText((label, answer) -> true));

    assertThatThrownBy(() -> Runs.run(evaluation, Extractor.of(Due.class)))
        .hasMessageContainingAll("line 1: expected.day is the string", "write a date as");
    assertThat(Runs.run(lenient, Extractor.of(Due.class), "{'day':'2026-03-04'}").score())
        .hasToString("1 of 1 correct");
  }

  @Test
  void anEmptyFileIsAnError() {
    assertThatThrownBy(() -> Runs.of(folder, "", "")).hasMessageEndingWith("has no rows");
    assertThatThrownBy(() -> Runs.of(folder, "[]")).hasMessageEndingWith("has no rows");
  }

  @Test
  void theContextReachesTheModelAndTheLabelDoesNot() throws IOException {
    FakeProvider fake = FakeProvider.replying(Part.GOOD);

    Runs.of(folder, "{'id':7,'text':'six','context':'Monday','expected':{'name':'hinge'},'by':'x'}")
        .run(PARTS.withProvider(fake));

    assertThat(Results.lastMessage(fake.requests().get(0)))
        .contains("Monday")
        .doesNotContain("hinge");
  }
}
