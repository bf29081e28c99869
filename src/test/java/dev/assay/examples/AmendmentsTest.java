package dev.assay.examples;

import static dev.assay.examples.Rows.answering;
import static dev.assay.examples.Rows.bill;
import static dev.assay.examples.Rows.load;
import static dev.assay.examples.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Verdict;
import dev.assay.examples.Rows.Bill;
import dev.assay.internal.document.InputAccess;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AmendmentsTest {
  private static final String ACME =
      row("acme", "Acme Tools Ltd bills Jo Marsh 40", bill("Acme Tools", 40, "Jo Marsh"));
  private static final String NO_BUYER = bill("Bolt", 55, null);

  @TempDir Path folder;

  @Test
  void anEmptyFieldGetsALabelledValueThatTheTextHolds() throws IOException {
    Extraction<Bill> result =
        answering(NO_BUYER, load(folder, ACME)).extract("Bolt bills JO MARSH 55");

    assertThat(result.orElseThrow().buyer()).isEqualTo("Jo Marsh");
    assertThat(result.trace().changedByExamples()).containsExactly(entry("buyer", List.of("acme")));
    assertThat(result.trace().evidence().get("buyer").text()).isEqualTo("JO MARSH");
    assertThat(result.trace().render()).contains("changed by examples: buyer");
  }

  @ParameterizedTest
  @CsvSource({
    "Bolt, Bolt bills Kim 55",
    "Bolt, Bolt bills Jo Marshall 55",
    "Jo Marsh, Jo Marsh bills 55",
    "Jo Marsh Boats, Jo Marsh Boats bills 55"
  })
  void butNotOneThatItLacksOrThatIsAnotherFields(String vendor, String text) throws IOException {
    Extraction<Bill> result = answering(bill(vendor, 55, null), load(folder, ACME)).extract(text);

    assertThat(result.orElseThrow().buyer()).isNull();
    assertThat(result.trace().changedByExamples()).isEmpty();
  }

  @Test
  void norOneOnWhichTheRowsDisagreeOrOneOfTwo() throws IOException {
    String text = "Bolt bills Jo Marsh and Kim 55";
    String silent = row("silent", "Cord bills 7, says Jo Marsh", "{'vendor':'Cord'}");
    String against = row("against", "Cord bills 7, says Jo Marsh", bill("Cord", 7, null));
    String rival = row("rival", "Cord bills Kim 7", bill("Cord", 7, "Kim"));

    assertThat(answering(NO_BUYER, load(folder, ACME, silent)).extract(text).orElseThrow().buyer())
        .isEqualTo("Jo Marsh");
    assertThat(answering(NO_BUYER, load(folder, ACME, against)).extract(text).orElseThrow().buyer())
        .isNull();
    assertThat(answering(NO_BUYER, load(folder, ACME, rival)).extract(text).orElseThrow().buyer())
        .isNull();
  }

  @ParameterizedTest
  @CsvSource({
    "Acme, Acme Tools Ltd bills 55, Acme Tools",
    "Acme Tools Ltd, Acme Tools Ltd bills 55, Acme Tools",
    "Acme, Acme bills 55 for tools, Acme",
    "Acme Tools North, Acme Tools North bills 55, Acme Tools North",
    "Bolt, Bolt bills 55 as Acme Tools did, Bolt"
  })
  void aValueEndsWhereTheRowsWithItsWordsEndIt(String given, String text, String kept)
      throws IOException {
    assertThat(
            answering(bill(given, 55, null), load(folder, ACME))
                .extract(text)
                .orElseThrow()
                .vendor())
        .isEqualTo(kept);
  }

  @Test
  void aRequiredValueThatIsNotInTheTextIsRepairedAndNeverExchangedForALabelledOne()
      throws IOException {
    Extraction<Bill> result =
        answering(bill("Ромашка", 55, null), load(folder, ACME))
            .withGrounding()
            .extract("Счёт от Ромашки. Товар: молоток Acme Tools. Итого 55.");

    assertThat(result).isInstanceOf(Extraction.Failure.class);
    assertThat(result.trace().attempts()).hasSizeGreaterThan(1);
    assertThat(result.trace().changedByExamples()).isEmpty();
  }

  @Test
  void aValueGivenTwiceStaysWhereTheRowsHaveItUnlessTheTextHasItTwice() throws IOException {
    Extractor<Bill> bills = answering(bill("Acme Tools", 55, "Acme Tools"), load(folder, ACME));

    assertThat(bills.extract("Acme Tools bills 55").orElseThrow().buyer()).isNull();
    assertThat(bills.extract("Acme Tools bills Acme Tools 55").orElseThrow().buyer())
        .isEqualTo("Acme Tools");
  }

  @Test
  void aChangeThatACheckRefusesIsNotMade() throws IOException {
    Extraction<Bill> result =
        answering(NO_BUYER, load(folder, ACME))
            .withCheck(
                (bill, input) ->
                    bill.buyer() == null ? Verdict.pass() : Verdict.reject("buyer", "is unknown"))
            .extract("Bolt bills Jo Marsh 55");

    assertThat(result.orElseThrow().buyer()).isNull();
    assertThat(result.trace().attempts()).hasSize(1);
    assertThat(result.trace().changedByExamples()).isEmpty();
    assertThat(result.trace().rejectedAnswer()).isEmpty();
  }

  @Test
  void aHeldOutRowFillsNothingAndAMergedValueIsFilled() throws IOException {
    Extractor<Bill> bills = answering(NO_BUYER, load(folder, ACME)).withPartLength(200);
    Input input = Input.of("Bolt bills Jo Marsh 55.\n".repeat(20)).withId("acme");

    assertThat(bills.extract(input).orElseThrow().buyer()).isEqualTo("Jo Marsh");
    assertThat(bills.extract(InputAccess.get().heldOut(input)).orElseThrow().buyer()).isNull();
  }
}
