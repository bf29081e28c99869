package dev.assay.internal.engine.parts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Span;
import dev.assay.internal.evidence.Source;

/**
 * What one part gave, or some value within that.
 *
 * @param place where the part stands in the whole text
 * @param source the part's own text
 */
public record Piece(Span place, Source source, JsonNode json) {
  Piece get(String key) {
    return new Piece(place, source, json.path(key));
  }

  /** How many characters at the end of this part the next begins with. */
  int overlapWith(Piece next) {
    return Math.max(0, place.end() - next.place.start());
  }
}
