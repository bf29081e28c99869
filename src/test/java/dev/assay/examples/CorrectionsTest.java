package dev.assay.examples;

import static dev.assay.examples.Rows.BILLS;
import static dev.assay.examples.Rows.answering;
import static dev.assay.examples.Rows.bill;
import static dev.assay.examples.Rows.load;
import static dev.assay.examples.Rows.row;
import static dev.assay.examples.Rows.write;
import static dev.assay.support.Results.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.assay.Examples;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Trace;
import dev.assay.evaluation.Evaluation;
import dev.assay.evaluation.RowResult;
import dev.assay.examples.Rows.Bill;
import dev.assay.provider.Message;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CorrectionsTest {
  private static final String ACME = row("acme", "Acme bills 40", bill("Acme", 40, null));
  private static final String BOLT = row("bolt", "Bolt bills 55", bill("Bolt", 55, null));
  private static final Bill CORRECTED = new Bill("Cord", new BigDecimal("7.50"), null, null);

  @TempDir Path folder;

  @Test
  void aCorrectionCountsFromTheNextCallAndAfterARestart() throws IOException {
    Path file = write(folder);
    Examples known = Examples.load(file);
    Extractor<Bill> bills = answering(bill("Cord", 7, null), known.withLimit(1, 500));
    Input input = Input.of("Cord bills 7.50 😀 \ud800\n").withId("cord").withContext("By post");
    Trace before = bills.extract(input).trace();

    known.add(bills, input, CORRECTED);

    Trace after = bills.extract(input).trace();
    assertThat(before.exampleIds()).isEmpty();
    assertThat(after.exampleIds()).containsExactly("cord");
    assertThat(after.promptFingerprint()).isEqualTo(before.promptFingerprint());
    FakeProvider model = FakeProvider.replying(BILLS.toJson(CORRECTED));
    BILLS.withProvider(model).withExamples(Examples.load(file)).extract(input);
    List<Message> turns = model.requests().get(0).messages();
    assertThat(turns.get(0).text()).isEqualTo(turns.get(2).text());
    assertThat(turns.get(1).text()).isEqualToIgnoringWhitespace(BILLS.toJson(CORRECTED));
  }

  @Test
  void aCorrectionReplacesTheRowWithItsIdAndTheRowWithItsText() throws IOException {
    String other = json("{ 'id': 3, 'by': 'Jo', 'text': 'Dart', 'expected': {} }");
    Path file = write(folder, ACME, other, BOLT);
    Examples known = Examples.load(file);

    known.add(BILLS, Input.of("Bolt bills 55").withId("acme"), CORRECTED);
    known.add(BILLS, Input.of("Bolt bills 55"), null);

    assertThat(known.size()).isEqualTo(2);
    assertThat(Files.readAllLines(file))
        .containsExactly(other, json("{'id':'acme','text':'Bolt bills 55','expected':null}"));
  }

  @Test
  void aLaterLineReplacesAnEarlierOne() throws IOException {
    Examples known =
        load(
            folder,
            row("acme", "Old", "{'total':-1}"),
            ACME,
            row("again", "Acme bills 40", "{'total':40}"));

    assertThat(answering("{}", known).extract("Old Acme").trace().exampleIds())
        .containsExactly("again");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s\n%s",
        "\uFEFF%s\r\n\r\n%s\r\n",
        "%s\r%s\r",
        "[%s,%s]",
        "\uFEFF[\r\n  %s,\r\n  %s\r\n]\r\n"
      })
  void aFileStaysFitForAnEvaluationHoweverItWasSaved(String layout) throws IOException {
    Path file = Files.writeString(folder.resolve("saved.json"), layout.formatted(ACME, BOLT));
    Examples known = Examples.load(file);

    for (String id : List.of("cord", "dart", "cord", "elm")) {
      known.add(BILLS, Input.of("From " + id).withId(id), CORRECTED);
    }

    assertThat(Evaluation.of(file).run(answering("{}", known)).rows())
        .extracting(RowResult::id)
        .containsExactly("acme", "bolt", "dart", "cord", "elm");
  }

  @Test
  void aBadFileIsRefusedByItsLine() throws IOException {
    Path file = write(folder, ACME, "{\"id\": 2, \"text\": ");

    assertThatIOException().isThrownBy(() -> Examples.load(file)).withMessageContaining("line 2");
  }

  @Test
  void aCorrectionThatCannotBeKeptChangesNothing() throws IOException {
    Path file = write(folder, ACME);
    Examples known = Examples.load(file);
    Bill negative = new Bill("Cord", BigDecimal.valueOf(-1), null, null);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> known.add(BILLS, Input.of("Cord"), negative))
        .withMessageContaining("total");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> known.add(BILLS, Input.of(" "), CORRECTED));
    assertThat(Files.readAllLines(file)).containsExactly(ACME);
    Files.delete(file);
    assertThatIOException().isThrownBy(() -> known.add(BILLS, Input.of("Cord"), CORRECTED));
    assertThat(known.size()).isOne();
  }

  @Test
  void aRowForAnotherSchemaIsNotShown() throws IOException {
    Examples known = load(folder);
    Extractor<Bill> bills = answering(bill("Acme", 40, null), known);

    known.add(Extractor.of(Part.class), Input.of("six hinges"), Part.HINGE);

    assertThat(bills.extract("Acme bills 40 for six hinges").trace().exampleIds()).isEmpty();
  }

  @Test
  void threadsAndOtherReadersOfTheFileLoseNoCorrection() throws Exception {
    Path file = write(folder, ACME);
    List<Examples> readers = List.of(Examples.load(file), Examples.load(file));
    List<Callable<Boolean>> tasks = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      Examples known = readers.get(i % 2);
      Input input = Input.of("Cord bill " + i).withId("c" + i);
      tasks.add(
          () -> {
            known.add(BILLS, input, CORRECTED);
            return answering("{}", known)
                .extract(input)
                .trace()
                .exampleIds()
                .get(0)
                .equals(input.id().get());
          });
    }
    ExecutorService threads = Executors.newFixedThreadPool(6);
    try {
      for (Future<Boolean> sawItsOwnRow : threads.invokeAll(tasks)) {
        assertThat(sawItsOwnRow.get()).isTrue();
      }
    } finally {
      threads.shutdown();
    }

    assertThat(Examples.load(file).size()).isEqualTo(41);
    assertThat(Files.readAllLines(file)).hasSize(41);
  }
}
