package dev.assay.internal.engine.written;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.evidence.Source;

/** The way between a value and the form in which a model is asked for it. */
sealed interface ValueForm permits CopiedForm, WordedChoice {
  /**
   * The value that was meant, a flaw, or a missing node for none. What is in no form that is known
   * here is left for the schema's check.
   */
  JsonNode read(JsonNode sent, boolean optional, Source source);

  /** What a model would send for this value of that text. */
  JsonNode write(JsonNode value, Source source);
}
