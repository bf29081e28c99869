package dev.assay.provider;

/** A way to get JSON out of a model, strongest first. The reply is checked in full in each. */
public enum Mode {
  /** The server constrains the reply to the schema. */
  STRICT_SCHEMA,
  /** The schema is the parameters of a tool, which the model is made to call, or asked to. */
  TOOL_CALL,
  /** The server constrains the reply to a JSON object, and the prompt has the schema. */
  JSON_MODE,
  /** The prompt has the schema and asks for JSON. Every model can do this. */
  PROMPTED
}
