package example.boot;

import com.fasterxml.jackson.annotation.JsonProperty;
import jakarta.validation.constraints.Min;
import java.time.LocalDate;

/** Jackson 2 and 3 share their annotations, so Assay and the web layer agree on the names. */
record Order(
    @InCatalog String product,
    @Min(1) int quantity,
    @JsonProperty("deliver_by") LocalDate deliverBy) {}
