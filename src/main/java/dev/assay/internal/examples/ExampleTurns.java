package dev.assay.internal.examples;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.assay.internal.prompt.Delimited;
import dev.assay.internal.prompt.RequestedSchema;
import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.internal.storage.LabelledRow;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Message;
import dev.assay.provider.Reply;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * Writes rows as earlier turns. The answers are text in every mode: several vendors refuse a tool
 * call that they did not make, or a user's turn straight after its result.
 */
public final class ExampleTurns {
  private static final String LEAVE_OUT = "\nFor this document alone, leave out: ";
  private static final String NOTHING_THERE = "the data asked for";

  /**
   * One line, spaced as models write it. Without the spaces a small one fills more fields wrongly.
   */
  private static final ObjectWriter SPACED =
      Json.writer()
          .with(
              new DefaultPrettyPrinter(
                      Separators.createDefaultInstance()
                          .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                          .withObjectEntrySpacing(Separators.Spacing.AFTER)
                          .withArrayValueSpacing(Separators.Spacing.AFTER)
                          .withObjectEmptySeparator("")
                          .withArrayEmptySeparator(""))
                  .withObjectIndenter(DefaultPrettyPrinter.NopIndenter.instance)
                  .withArrayIndenter(DefaultPrettyPrinter.NopIndenter.instance));

  private ExampleTurns() {}

  /** The nearest row comes last, beside the input. */
  public static List<Message> of(
      List<LabelledRow> nearestFirst, RequestedSchema<?> schema, WireSchema wire) {
    List<Message> turns = new ArrayList<>();
    for (LabelledRow row : nearestFirst) {
      JsonNode answer =
          row.expected().isNull()
              ? schema.abstention(NOTHING_THERE).orElseThrow()
              : row.expected().deepCopy();
      List<FieldPath> unlabelled = LabelCheck.unlabelled(row.expected(), schema.output().tree());
      // A dialect writes null for what is absent, and that would say that the text has no such
      // value.
      unlabelled.forEach(path -> path.set(answer, MissingNode.getInstance()));
      String question = Delimited.input(row.input().text(), row.input().context().orElse(""));
      turns.addAll(
          0,
          List.of(
              Message.user(
                  unlabelled.isEmpty() ? question : question + LEAVE_OUT + namesOf(unlabelled)),
              Message.assistant(
                  Reply.of(write(withoutMissing(wire.encode(answer, row.input().text())))))));
    }
    return turns;
  }

  private static String write(JsonNode answer) {
    try {
      return SPACED.writeValueAsString(answer);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String namesOf(List<FieldPath> paths) {
    return paths.stream().map(Precedent::fieldOf).distinct().collect(joining(", "));
  }

  private static JsonNode withoutMissing(JsonNode json) {
    for (Iterator<JsonNode> members = json.elements(); members.hasNext(); ) {
      if (withoutMissing(members.next()).isMissingNode()) {
        members.remove();
      }
    }
    return json;
  }
}
