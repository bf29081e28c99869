package example.spark;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import jakarta.validation.constraints.Digits;
import jakarta.validation.constraints.NotBlank;
import java.math.BigDecimal;
import java.time.LocalDate;

/** The total has the digits of its column, so Spark never has to round one. */
record Receipt(
    @JsonPropertyDescription("The name of the shop") @NotBlank String shop,
    LocalDate paid,
    @Digits(integer = 10, fraction = 2) BigDecimal total) {}
