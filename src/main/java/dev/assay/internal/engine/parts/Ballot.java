package dev.assay.internal.engine.parts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Span;
import dev.assay.internal.schema.Bound;
import dev.assay.internal.schema.OutputSchema;
import dev.assay.internal.support.json.Choices;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.support.json.Problem;
import dev.assay.internal.support.json.Schemas;
import java.text.BreakIterator;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** The question that settles conflicts: each field's candidates, with the passage behind each. */
public final class Ballot implements OutputSchema<JsonNode> {
  private static final int LONGEST_PASSAGE = 400;
  private static final int SHORTEST_PASSAGE = 80;

  private final String name;
  private final List<Conflict> conflicts;
  private final Map<String, Choices> choices = new LinkedHashMap<>();
  private final ObjectNode schema;

  public Ballot(String name, List<Conflict> conflicts) {
    this.name = name;
    this.conflicts = conflicts;
    ObjectNode properties = Json.object();
    for (Conflict conflict : conflicts) {
      Choices options =
          new Choices(conflict.candidates().stream().map(Piece::json).toList()).orNull();
      choices.put(conflict.key(), options);
      properties.set(conflict.key(), Schemas.describe(options.schema(), conflict.description()));
    }
    this.schema = Schemas.objectOf(properties);
  }

  /** The evidence, whose passages together take about {@code room} characters at most. */
  public String text(int room) {
    int count = conflicts.stream().mapToInt(conflict -> conflict.candidates().size()).sum();
    int share = Math.max(room / count, SHORTEST_PASSAGE);
    StringJoiner text = new StringJoiner("\n\n");
    for (Conflict conflict : conflicts) {
      for (Piece candidate : conflict.candidates()) {
        text.add(
            conflict.key()
                + " was read as "
                + candidate.json()
                + " in:\n"
                + passage(candidate, share));
      }
    }
    return text.toString();
  }

  /** The words around a value; for one that is not spelled out, as much of its part as fits. */
  private static String passage(Piece candidate, int share) {
    String part = candidate.source().text();
    List<Span> places = candidate.source().placesOf(candidate.json());
    if (places.isEmpty()) {
      return Json.shorten(part.strip(), share);
    }
    Span place = places.get(0);
    int margin = Math.min(share, LONGEST_PASSAGE) / 2;
    BreakIterator words = BreakIterator.getWordInstance(Locale.ROOT);
    words.setText(part);
    int from = place.start() <= margin ? 0 : words.following(place.start() - margin);
    int to =
        place.end() + margin >= part.length()
            ? part.length()
            : words.preceding(place.end() + margin);
    return part.substring(Math.min(from, place.start()), Math.max(to, place.end())).strip();
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public ObjectNode schema() {
    return schema;
  }

  @Override
  public Bound<JsonNode> bind(JsonNode json, boolean forgiveEnumCase) {
    List<Problem> problems = new ArrayList<>();
    ObjectNode chosen = Json.object();
    choices.forEach(
        (key, options) -> {
          // A key is made of a path, which may hold a name that a model chose.
          FieldPath path = FieldPath.ROOT.key(key);
          int index = options.indexOf(json.path(key));
          if (index >= 0) {
            chosen.set(key, options.values().get(index));
          } else {
            problems.add(
                json.has(key) ? options.mismatch(path, json.get(key)) : Problem.missing(path));
          }
        });
    json.properties().stream()
        .filter(property -> !choices.containsKey(property.getKey()))
        .forEach(
            property -> problems.add(Problem.unknownKey(FieldPath.ROOT.key(property.getKey()))));
    return problems.isEmpty()
        ? new Bound.Valid<>(chosen, List.of(), false)
        : new Bound.Invalid<>(problems);
  }

  @Override
  public JsonNode write(JsonNode value) {
    return value;
  }
}
