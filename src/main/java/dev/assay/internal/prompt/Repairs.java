package dev.assay.internal.prompt;

import dev.assay.provider.Mode;
import org.jspecify.annotations.Nullable;

/** The turn that asks a model to correct its reply. */
public final class Repairs {
  private Repairs() {}

  /**
   * The request.
   *
   * @param schema the schema, if the model has not seen it and the server is not enforcing it
   */
  public static String request(String issues, Mode mode, String toolName, @Nullable String schema) {
    return "That answer was rejected:\n"
        + issues
        + (schema == null ? "" : "\n\nThe answer must match this JSON Schema:\n" + schema)
        + "\n\n"
        + "Read the document again and keep its values: never change or invent one to pass a rule. "
        + (mode == Mode.TOOL_CALL
            ? "Call the tool " + toolName + " with the corrected arguments."
            : "Answer with the corrected JSON only.");
  }
}
