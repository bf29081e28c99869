package dev.assay.internal.prompt;

import com.fasterxml.jackson.databind.JsonNode;

/** A text and the right answer for it. */
public record Example(String text, JsonNode answer) {}
