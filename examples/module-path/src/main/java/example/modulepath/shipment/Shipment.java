package example.modulepath.shipment;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Its package is opened to Assay, and need not be exported. */
public record Shipment(
    @JsonPropertyDescription("The city of destination") @NotBlank String city,
    @Min(1) int parcels,
    @Nullable LocalDate due) {}
