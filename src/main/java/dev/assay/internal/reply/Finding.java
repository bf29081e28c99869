package dev.assay.internal.reply;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Forgiveness;
import dev.assay.internal.support.json.Flaw;
import java.util.Set;

/** The result of looking for the answer in a reply. */
public sealed interface Finding {
  /** The answer, and what had to be looked past to reach it. */
  record Found(JsonNode json, Set<Forgiveness> wrappings) implements Finding {}

  /** There is no answer, or it is broken, or there is more than one. */
  record NotFound(Flaw flaw) implements Finding {}
}
