package dev.assay.internal.storage.recording;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.storage.recording.Question.Prompt;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/**
 * Finds the recorded request that differs from a new one only in what Assay chose, and has since
 * learnt to choose better. What the user chose must still match, and the reply is checked afresh.
 */
final class Equivalents {
  /** The words by which recordings show a request to be one of Assay's second questions. */
  private static final String CONFLICT = "The document holds passages of a longer one, each under";

  private static final String NARROWED =
      "Answer null only where none of the allowed values is right.";

  private static final Pattern BLANKS = Pattern.compile("\\s+");

  private final Dialect dialect;
  private final Map<Question, List<Question>> recorded;

  Equivalents(Tape tape) {
    this.dialect = tape.capabilities().dialect();
    this.recorded = tape.exchanges().keySet().stream().collect(groupingBy(this::essence));
  }

  /** Several inputs may have had the same conflict, and their passages tell them apart. */
  Optional<Question> of(Question asked) {
    Set<String> words = words(asked);
    return recorded.getOrDefault(essence(asked), List.of()).stream()
        .max(Comparator.comparingLong(old -> words(old).stream().filter(words::contains).count()));
  }

  private static Set<String> words(Question question) {
    return question.messages().stream().flatMap(BLANKS::splitAsStream).collect(toSet());
  }

  /** Leaves out a conflict's passages, a narrowed question's candidates, and Anthropic's order. */
  private Question essence(Question question) {
    Prompt prompt = question.prompt();
    List<String> messages = question.messages();
    String schema = prompt.schema();
    if (prompt.system().contains(CONFLICT)) {
      messages = messages.stream().skip(1).toList();
    } else if (prompt.system().endsWith(NARROWED)
        || messages.get(messages.size() - 1).endsWith(NARROWED)) {
      schema = edited(schema, Equivalents::dropCandidates);
    } else if (dialect == Dialect.ANTHROPIC && prompt.mode() == Mode.STRICT_SCHEMA) {
      schema = edited(schema, Equivalents::putRequiredFirst);
    }
    return new Question(
        new Prompt(prompt.mode(), prompt.schemaName(), schema, prompt.system()),
        messages,
        question.maxOutputTokens());
  }

  private static String edited(String schema, Consumer<JsonNode> edit) {
    try {
      JsonNode json = Json.read(schema);
      edit.accept(json);
      return json.toString();
    } catch (JsonProcessingException notFromAssay) {
      return schema;
    }
  }

  private static void dropCandidates(JsonNode schema) {
    for (JsonNode property : schema.path("properties")) {
      if (property instanceof ObjectNode candidates) {
        candidates.removeAll();
      }
    }
  }

  private static void putRequiredFirst(JsonNode schema) {
    schema.forEach(Equivalents::putRequiredFirst);
    if (schema.get("properties") instanceof ObjectNode properties) {
      ObjectNode ordered = ((ObjectNode) schema).putObject("properties");
      schema
          .path("required")
          .forEach(name -> ordered.set(name.asText(), properties.get(name.asText())));
      ordered.setAll(properties);
    }
  }
}
