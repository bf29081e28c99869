package dev.assay.extract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.support.Part;
import dev.assay.support.Results;
import jakarta.validation.constraints.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** A few short extractions on the model that the environment names; 360M parameters will do. */
@EnabledIfSystemProperty(named = "assay.live", matches = "true")
class ExtractionLiveTest {
  record Reference(@Pattern(regexp = "INV-\\d{4}") String number) {}

  @Test
  void aPatternWithJavaShorthandWorksAndLeavesTheServerStanding() {
    Extractor<Reference> references = Extractor.of(Reference.class).withMaxOutputTokens(100);

    assertThat(references.extract("Please pay invoice INV-2041 by Friday.").orElseThrow().number())
        .isEqualTo("INV-2041");
    assertThat(references.extract("This is about INV-7730.").orElseThrow().number())
        .isEqualTo("INV-7730");
  }

  @Test
  void theStrongestModeGivesAValueAndCountsTokens() {
    Extraction<Part> result =
        Extractor.of(Part.class).withMaxOutputTokens(100).extract("Part name: hinge. Quantity: 6.");

    assertThat(result.orElseThrow()).isEqualTo(Part.HINGE);
    assertThat(result.trace().stepDowns()).isEmpty();
    assertThat(result.trace().usage().outputTokens()).isPositive();
  }

  @Test
  void aReplyThatIsCutOffIsNeverAValue() {
    assertThat(
            Results.errorOf(
                    Extractor.of(Part.class)
                        .withMaxOutputTokens(3)
                        .withMaxAttempts(1)
                        .extract("Part name: hinge. Quantity: 6."))
                .kind())
        .isEqualTo(ExtractionError.Kind.TRUNCATED);
  }
}
