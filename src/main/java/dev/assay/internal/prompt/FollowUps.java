package dev.assay.internal.prompt;

import com.fasterxml.jackson.databind.JsonNode;

/** The turns that ask again about some values of an answer, under a schema of their own. */
public final class FollowUps {
  private FollowUps() {}

  public static String notInSource(JsonNode schema) {
    return "These values are not in the document as you wrote them: "
        + Outline.fieldsOf(schema)
        + ". Give them again, as the document has them. "
        + SystemPrompt.CHOOSE;
  }
}
