package dev.assay.benchmark;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.assay.benchmark.contender.Rounds;
import dev.assay.support.Invoice;
import dev.assay.support.ModelServer;
import dev.assay.support.ScriptedReplies;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Prints what each entrant makes of the scripted replies, which break the schema in many ways. */
final class Scripted {
  private static final ObjectMapper JACKSON =
      new ObjectMapper().registerModule(new JavaTimeModule());

  private enum Mark {
    /** The expected value, or an error where there should be one. */
    RIGHT,
    /** Any other value, handed over as if all were well. */
    WRONG,
    /** An error where there should be a value. */
    LOST
  }

  private Scripted() {}

  static void print(List<Entrant> entrants) throws IOException {
    List<JsonNode> cases = ScriptedReplies.cases();
    System.out.printf(
        "%n%-32s %6s %6s %6s%n", cases.size() + " scripted replies", "right", "wrong", "lost");
    for (Entrant entrant : entrants) {
      List<Mark> marks = new ArrayList<>();
      for (JsonNode scripted : cases) {
        marks.add(play(entrant, scripted));
      }
      System.out.printf(
          "  %-30s %6d %6d %6d%n",
          entrant.name,
          Collections.frequency(marks, Mark.RIGHT),
          Collections.frequency(marks, Mark.WRONG),
          Collections.frequency(marks, Mark.LOST));
    }
  }

  private static Mark play(Entrant entrant, JsonNode scripted) throws IOException {
    String expected =
        scripted.get("expect").asText().equals("fail")
            ? Rounds.NO_VALUE
            : Rounds.describe(JACKSON.treeToValue(scripted.get("value"), Invoice.class));
    try (ModelServer server = ScriptedReplies.serve(scripted)) {
      String outcome = entrant.ask("outcome", server.url() + "/SHORT", 1);
      if (outcome.equals(expected)) {
        return Mark.RIGHT;
      }
      return outcome.equals(Rounds.NO_VALUE) ? Mark.LOST : Mark.WRONG;
    }
  }
}
