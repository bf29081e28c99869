package dev.assay.provider;

import static java.util.Objects.requireNonNull;

/** A model's call of the tool whose parameters are the schema. */
public final class ToolCall {
  private final String id;
  private final String arguments;

  private ToolCall(String id, String arguments) {
    this.id = requireNonNull(id, "id");
    this.arguments = requireNonNull(arguments, "arguments");
  }

  /**
   * A call with its arguments as the model wrote them. Parsing and printing them again would hide a
   * repeated key and could round a number.
   */
  public static ToolCall of(String id, String arguments) {
    return new ToolCall(id, arguments);
  }

  /** The server's name for this call, or an empty string if it gives none. */
  public String id() {
    return id;
  }

  /** The text of the arguments, which may not be valid JSON. */
  public String arguments() {
    return arguments;
  }

  /** Leaves out the arguments, which may be personal data. */
  @Override
  public String toString() {
    return "ToolCall[" + arguments.length() + " characters]";
  }
}
