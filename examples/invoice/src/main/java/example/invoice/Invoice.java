package example.invoice;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** The record is the whole specification: the schema, the check and the result. */
public record Invoice(
    @JsonPropertyDescription("The company that issued the invoice") @NotBlank String vendor,
    @JsonPropertyDescription("The invoice number") @NotBlank String number,
    @JsonPropertyDescription("The date of issue") LocalDate issued,
    @JsonPropertyDescription("One entry for each item billed") @NotEmpty List<Line> lines,
    @JsonPropertyDescription("The amount of tax") Optional<BigDecimal> tax,
    @JsonPropertyDescription("The final amount to pay") @DecimalMin("0") BigDecimal total) {

  /** One item on the invoice. */
  public record Line(
      @NotBlank String item, @Min(1) int quantity, @DecimalMin("0") BigDecimal unitPrice) {}

  /** What the lines and the tax come to. */
  BigDecimal sum() {
    return lines.stream()
        .map(line -> line.unitPrice().multiply(BigDecimal.valueOf(line.quantity())))
        .reduce(tax.orElse(BigDecimal.ZERO), BigDecimal::add);
  }
}
