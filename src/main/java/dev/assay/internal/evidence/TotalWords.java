package dev.assay.internal.evidence;

import dev.assay.internal.evidence.texts.Letters;
import java.util.List;
import java.util.stream.Stream;

/**
 * The captions of a total, in many languages. A bill prints the same amount as an item, a subtotal
 * and a payment too, and its language is often not that of the field's name.
 */
final class TotalWords {
  private static final List<String> STARTS =
      Stream.of(
              "total, gross, payable, amount due, balance due, to pay, gesamt, summe, brutto",
              "endsumme, endbetrag, rechnungsbetrag, zahlbetrag, zu zahlen, totaal, te betalen",
              "ttc, à payer, a pagar, da pagare, summa, att betala, yhteensä, kokku, razem",
              "do zapłaty, celkem, összesen, ukupno, skupaj, toplam, jumlah, tổng cộng, σύνολο",
              "итого, всего, к оплате, всього, 合計, 合计, 總計, 总计, 請求金額, 합계, รวม, कुल",
              "المجموع",
              "الإجمالي",
              "סה״כ")
          .flatMap(some -> Stream.of(some.split(", ")))
          .map(word -> Letters.of(word).folded())
          .toList();

  private static final List<String> NAMING = FieldLabel.wordsOf("total gross due payable");
  private static final List<String> NEUTRAL =
      FieldLabel.wordsOf("amount price sum balance grand invoice order receipt bill");

  private TotalWords() {}

  /** Whether a field with these words in its name is the total. {@code totalTax} is not. */
  static boolean name(List<String> words) {
    return words.stream().anyMatch(NAMING::contains)
        && words.stream().allMatch(word -> NAMING.contains(word) || NEUTRAL.contains(word));
  }

  /** How many of the letters between two indexes belong to such captions. */
  static int lettersIn(Letters text, int from, int to) {
    int letters = 0;
    for (int at = from, end; at < to; at = end) {
      end = text.wordEnd(at);
      for (String start : STARTS) {
        if (text.folded().startsWith(start, at) && at + start.length() <= to) {
          end = text.wordEnd(at + start.length() - 1);
          letters += end - at;
          break;
        }
      }
    }
    return letters;
  }
}
