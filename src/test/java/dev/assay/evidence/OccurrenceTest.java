package dev.assay.evidence;

import static dev.assay.support.Results.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.assay.Extractor;
import dev.assay.Span;
import dev.assay.testing.FakeProvider;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** Of the places that hold a value, evidence picks the one that belongs to the field. */
class OccurrenceTest {
  record Line(String item, int quantity, BigDecimal unitPrice, BigDecimal amount) {}

  private static Map<String, Span> evidence(Class<?> type, String text, String reply) {
    return Extractor.of(type)
        .withProvider(FakeProvider.replying(json(reply)))
        .extract(text)
        .trace()
        .evidence();
  }

  /** The text with each span replaced by its path. */
  private static String marked(Class<?> type, String text, String reply) {
    StringBuilder marked = new StringBuilder(text);
    evidence(type, text, reply).entrySet().stream()
        .sorted(Comparator.comparingInt(entry -> -entry.getValue().start()))
        .forEach(
            entry ->
                marked.replace(
                    entry.getValue().start(), entry.getValue().end(), "<" + entry.getKey() + ">"));
    return marked.toString();
  }

  @Test
  void theTotalIsTheOneBesideItsName() {
    record Bill(BigDecimal total) {}

    assertThat(
            marked(
                Bill.class,
                "Rope 1 40.00 40.00\nSubtotal 40.00\nTotal 40.00\nCash 40.00",
                "{'total':40}"))
        .isEqualTo("Rope 1 40.00 40.00\nSubtotal 40.00\nTotal <total>\nCash 40.00");
    assertThat(
            marked(
                Bill.class,
                "40.00\nTOTAL SALES\nRM 40.00\nTOTAL\nRM 40.00\nCASH\nRM 40.00",
                "{'total':40}"))
        .isEqualTo("40.00\nTOTAL SALES\nRM 40.00\nTOTAL\nRM <total>\nCASH\nRM 40.00");
    assertThat(
            marked(
                Bill.class,
                "Tea 40.00\n".repeat(500) + "Total 40.00\n" + "Tea 40.00\n".repeat(500),
                "{'total':40}"))
        .contains("Total <total>");
  }

  @Test
  void aTotalIsKnownByItsCaptionInOtherWordsOrElseComesLast() {
    record Bill(BigDecimal grossAmount) {}
    record Taxed(BigDecimal totalTax) {}

    for (String caption : List.of("Rechnungsbetrag", "Total TTC", "Итого", "合計", "Totals\t3")) {
      String text = "Seil\t40,00\nZwischensumme\t40,00\n" + caption + "\t40,00\nBar\t40,00";
      assertThat(marked(Bill.class, text, "{'grossAmount':40}"))
          .contains(caption + "\t<grossAmount>");
    }
    assertThat(marked(Bill.class, "Kamba 40\nKiasi 40", "{'grossAmount':40}"))
        .endsWith("<grossAmount>");
    assertThat(marked(Taxed.class, "MwSt 0,00\nSumme 0,00", "{'totalTax':0}"))
        .startsWith("MwSt <totalTax>");
  }

  @Test
  void aWrappedCellGoesOnThroughFiguresButNotIntoTheNextRow() {
    record Item(String name) {}
    String table =
        """
        1\tA7\tFare\t2.00\t13.00
        \t\t- 2.00
        \t\ta mile
        2\tB9\tWater\t5.49
        \t4001\t12 bottles\t\t65.88
        3\tC2\tDeposit\t0.25\t3.00
        """;

    assertThat(evidence(Item.class, table, "{'name':'Fare - 2.00 a mile'}")).hasSize(1);
    assertThat(evidence(Item.class, table, "{'name':'Water 12 bottles'}")).hasSize(1);
    assertThat(evidence(Item.class, table, "{'name':'12 bottles Deposit'}")).isEmpty();
  }

  @Test
  void aDescriptionLendsItsWordsInAnyLanguage() {
    record Bill(@JsonPropertyDescription("Der Gesamtbetrag") BigDecimal total) {}
    record Receipt(@JsonPropertyDescription("合計") BigDecimal total) {}

    assertThat(marked(Bill.class, "Seil 40,00\nGesamt 40,00\nBar 40,00", "{'total':40}"))
        .contains("Gesamt <total>");
    assertThat(marked(Receipt.class, "小計 500円\n合計 500円\n現金 500円", "{'total':500}"))
        .contains("合計 <total>");
  }

  @Test
  void withoutALabelAValueKeepsOutOfThePlacesOfTheOthers() {
    record Bill(BigDecimal total, List<Line> lines) {}

    assertThat(
            marked(
                Bill.class,
                "Angebot für Seil\nSeil 1 40,00 40,00\nSumme 40,00",
                "{'total':40,'lines':[{'item':'Seil','quantity':1,'unitPrice':40,'amount':40}]}"))
        .isEqualTo(
"""
Angebot für Seil
<lines[0].item> <lines[0].quantity> <lines[0].unitPrice> <lines[0].amount>
Summe <total>\
""");
  }

  @Test
  void aNumberIsNotPlacedWithinACodeADateOrAnAddress() {
    record Bill(BigDecimal vat) {}
    record Order(int count, String street, LocalDate day) {}

    assertThat(marked(Bill.class, "Bristol BS1 0ab, Ref A-0\nMwSt 0,00", "{'vat':0}"))
        .endsWith("MwSt <vat>");
    assertThat(marked(Bill.class, "London SW1A 0AA\nDiscount 0.00\nVAT 20% 0.00", "{'vat':0}"))
        .endsWith("VAT 20% <vat>");
    assertThat(evidence(Bill.class, "London SW1A 0AA, no tax", "{'vat':0}")).isEmpty();
    assertThat(
            marked(
                Order.class,
                "4 Quay St, 4 March 2026, 4:30: send 4",
                "{'count':4,'street':'4 Quay St','day':'2026-03-04'}"))
        .isEqualTo("<street>, <day>, 4:30: send <count>");
  }

  @Test
  void equalValuesOfTwoFieldsEachFindTheirOwn() {
    record Dates(LocalDate dueDate, LocalDate issued) {}
    record Address(String street, String city) {}
    record Order(Address shipping, Address billing) {}

    assertThat(
            marked(
                Dates.class,
                "Date of issue: 4. März 2026\nDue date: 04.03.2026",
                "{'dueDate':'2026-03-04','issued':'2026-03-04'}"))
        .isEqualTo("Date of issue: <issued>\nDue date: <dueDate>");
    assertThat(
            marked(
                Order.class,
                "1 Main St\nOslo\n\n9 Quay Rd\nOslo",
                "{'shipping':{'street':'9 Quay Rd','city':'Oslo'},'billing':{'street':'1 Main"
                    + " St','city':'Oslo'}}"))
        .isEqualTo("<billing.street>\n<billing.city>\n\n<shipping.street>\n<shipping.city>");
  }

  @Test
  void aSpanSaysHowManyOtherPlacesMatch() {
    record Bill(String vendor, BigDecimal total) {}

    Map<String, Span> spans =
        evidence(
            Bill.class, "Acme\nRope 40.00\nTotal 40.00\nCash 40", "{'vendor':'Acme','total':40}");

    assertThat(spans.get("vendor").otherMatches()).isZero();
    assertThat(spans.get("total").otherMatches()).isEqualTo(2);
  }

  @Test
  void aSpanIsInTheInputsOwnCharacters() {
    record Bill(String vendor, BigDecimal total, String skill) {}
    String text = "\u200Fمُحَمَّد Cafe\u0301 𞥑𞥒 and C#.";

    assertThat(evidence(Bill.class, text, "{'vendor':'Café','total':12,'skill':'C#'}").values())
        .extracting(Span::text)
        .containsExactly("Cafe\u0301", "𞥑𞥒", "C#");
  }
}
