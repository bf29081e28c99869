package example.compatibility;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** What the program extracts, with a text and the right answer to it. */
public record Invoice(
    @JsonPropertyDescription("The company that issued the invoice") @NotBlank String vendor,
    LocalDate issued,
    @NotEmpty List<Line> lines,
    @DecimalMin("0") BigDecimal total,
    Optional<String> note) {

  public record Line(@NotBlank String item, @Min(1) int quantity) {}

  static final String TEXT =
      """
      Invoice from Müller & Söhne
      Issued on 14 March 2026, due on 13 April 2026
      2 x Rope
      6 x Buoy
      Total: 1,234.50 EUR\
      """;

  static final String ANSWER =
      """
      {"vendor": "Müller & Söhne", "issued": "2026-03-14",
       "lines": [{"item": "Rope", "quantity": 2}, {"item": "Buoy", "quantity": 6}],
       "total": 1234.50, "note": null}\
      """;

  /** Breaks the rule on quantities. */
  static final String INVALID = ANSWER.replace("\"quantity\": 6", "\"quantity\": 0");
}
