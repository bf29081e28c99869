package dev.assay.provider;

/**
 * The part of JSON Schema that a server takes. Assay rewrites a schema to fit, undoes that on the
 * reply, and checks for itself whatever had to be left out. Constants may be added.
 */
public enum Dialect {
  /** All of draft 2020-12: nothing is left out. */
  STANDARD,
  /** OpenAI's strict subset: an object at the root, every property required, no maps. */
  OPENAI,
  /** OpenAI's subset as Azure documents it: smaller, and without bounds, patterns or formats. */
  AZURE,
  /** Anthropic's strict subset: no recursion, no bounds, and few optional properties. */
  ANTHROPIC,
  /** The keywords that Gemini enforces. */
  GEMINI,
  /** What llama.cpp's grammars can enforce without failing, and so Ollama's. */
  LOCAL,
  /** What {@link #OPENAI} and {@link #LOCAL} both take, for a server that may be of either kind. */
  PORTABLE
}
