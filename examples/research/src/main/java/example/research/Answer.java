package example.research;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.assay.ExtractionError;
import dev.assay.Input;
import dev.assay.Verdict;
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

  /** A model's word that all is well proves nothing, so its citations are checked too. */
  Verdict doubts(Input sources) {
    Verdict verdict =
        needsHumanReview ? Verdict.flag("", "the model finds the sources thin") : Verdict.pass();
    if (citations.isEmpty()) {
      return verdict.and(Verdict.flag("citations", "no source is cited"));
    }
    return citations.stream()
        .filter(id -> !sources.text().contains("[" + id + "]"))
        .map(id -> Verdict.flag("citations", "there is no source called " + id))
        .reduce(verdict, Verdict::and);
  }

  /** What the caller gets when no reply can be trusted. It claims nothing, and is flagged. */
  static Answer safeDefault(ExtractionError error) {
    return new Answer("No reliable answer (" + error.kind() + ").", List.of(), 0, true);
  }
}
