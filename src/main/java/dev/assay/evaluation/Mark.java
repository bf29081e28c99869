package dev.assay.evaluation;

import com.fasterxml.jackson.databind.JsonNode;

/**
 * The verdict on one value. The label or the answer is a JSON null where it has none.
 *
 * @param path such as {@code lines[2].price}
 * @param field such as {@code lines[].price}
 */
record Mark(String path, String field, JsonNode label, JsonNode answer, boolean correct) {}
