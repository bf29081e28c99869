package example.research;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.assay.ExtractionError;
import jakarta.validation.constraints.DecimalMax;
import jakarta.validation.constraints.DecimalMin;
import jakarta.validation.constraints.NotBlank;
import java.util.List;

/** An answer to a research question, drawn from sources that the input holds. */
public record Answer(
    @JsonPropertyDescription("The answer, in a sentence or two") @NotBlank String answer,
    @JsonPropertyDescription("The ids of the sources that support it")
        List<@NotBlank String> citations,
    @JsonPropertyDescription("From 0, a guess, to 1, stated outright")
        @DecimalMin("0")
        @DecimalMax("1")
        double confidence,
    @JsonPropertyDescription("Whether the sources are thin or disagree") boolean needsHumanReview) {

  /** What the caller gets when no reply can be trusted. It claims nothing, and is flagged. */
  static Answer safeDefault(ExtractionError error) {
    return new Answer("No reliable answer (" + error.kind() + ").", List.of(), 0, true);
  }
}
