package dev.assay.support;

import jakarta.validation.constraints.AssertTrue;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotEmpty;
import jakarta.validation.constraints.Pattern;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The type that the scripted replies extract. */
public record Invoice(
    @NotBlank String vendor,
    @Pattern(regexp = "INV-\\d{4}") String number,
    LocalDate issued,
    Currency currency,
    @NotEmpty List<Line> lines,
    @DecimalMin("0") BigDecimal total,
    boolean paid,
    @Nullable String note) {

  public enum Currency {
    USD,
    EUR,
    GBP
  }

  public record Line(
      @NotBlank String item, @Min(1) int quantity, @DecimalMin("0") BigDecimal price) {
    public BigDecimal amount() {
      return price.multiply(BigDecimal.valueOf(quantity));
    }
  }

  @AssertTrue(message = "total must equal the sum of the lines")
  boolean isTotalConsistent() {
    return lines.stream()
            .map(Line::amount)
            .reduce(BigDecimal.ZERO, BigDecimal::add)
            .compareTo(total)
        == 0;
  }
}
