package dev.assay.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.support.SharedData;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.MonthDay;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Which values a text holds, and which it does not. The rows are model-labelled. */
class SpellingsTest {
  private static final Pattern ESCAPE = Pattern.compile("\\\\u(\\p{XDigit}{4})");

  static Stream<Arguments> tables() {
    return Stream.of(
        Arguments.of("numbers", BigDecimal.class),
        Arguments.of("dates", LocalDate.class),
        Arguments.of("months", YearMonth.class),
        Arguments.of("days-of-the-year", MonthDay.class),
        Arguments.of("currencies", Currency.class),
        Arguments.of("texts", String.class));
  }

  @ParameterizedTest
  @MethodSource("tables")
  void aTextHoldsItsValuesAndNoOthers(String table, Class<?> type) throws IOException {
    List<String> rows = Files.readAllLines(Path.of("src/test/resources/spellings", table + ".txt"));
    List<String> faults = new ArrayList<>();
    for (String row : rows.stream().filter(line -> !line.startsWith("#")).toList()) {
      String[] cells = row.split("\\|", -1);
      String text = unescape(cells[0].strip());
      valuesIn(cells[1])
          .filter(value -> !Held.in(text, type, value))
          .forEach(value -> faults.add("refused " + value + " in " + cells[0]));
      valuesIn(cells[2])
          .filter(value -> Held.in(text, type, value))
          .forEach(value -> faults.add("passed " + value + " in " + cells[0]));
    }

    assertThat(rows).hasSizeGreaterThan(5);
    assertThat(String.join("\n", faults)).isEmpty();
  }

  private static Stream<String> valuesIn(String cell) {
    return Stream.of(cell.split(";")).map(String::strip).filter(value -> !value.isEmpty());
  }

  /** A broken bar stands for a bar, which parts the cells. */
  private static String unescape(String text) {
    return ESCAPE
        .matcher(text.replace("\\n", "\n").replace('¦', '|'))
        .replaceAll(
            code ->
                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))));
  }

  @Test
  @SharedData.Required
  void nearlyEveryRightSpellingOfTheOutsideSetIsKeptAndNoWrongOne() throws IOException {
    Map<String, Class<?>> types =
        Map.of(
            "number",
            BigDecimal.class,
            "date",
            LocalDate.class,
            "yearMonth",
            YearMonth.class,
            "currency",
            Currency.class,
            "text",
            String.class);
    List<JsonNode> rows = SharedData.rows("replies/spellings.jsonl");
    List<JsonNode> refused = new ArrayList<>();
    List<JsonNode> passed = new ArrayList<>();
    for (JsonNode row : rows) {
      boolean held =
          Held.in(
              row.get("text").asText(),
              types.get(row.get("type").asText()),
              row.get("value").asText());
      if (held != row.get("held").asBoolean()) {
        (held ? passed : refused).add(row);
      }
    }

    System.out.println(
        "Of "
            + rows.size()
            + " spellings, right but refused: "
            + refused
            + "; wrong but passed: "
            + passed);
    assertThat(passed).isEmpty();
    assertThat(refused).hasSizeLessThanOrEqualTo(3);
  }
}
