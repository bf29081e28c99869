package dev.assay.internal.reply;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extractor;
import dev.assay.Forgiveness;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.support.json.Json;
import dev.assay.internal.support.json.StrictParser;
import dev.assay.support.Noise;
import dev.assay.support.Part;
import dev.assay.support.Results;
import dev.assay.support.SharedData;
import java.io.IOException;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class JsonFinderTest {
  private static final JsonFinder STRICT = new JsonFinder(StrictParser.DEFAULT, false);
  private static final JsonFinder LOOSE = new JsonFinder(StrictParser.DEFAULT, true);
  private static final AnswerLook PART = AnswerLook.of(Results.schemaOf(Extractor.of(Part.class)));

  /** The finder is told no keys, only whether an object or an array is wanted. */
  @TestFactory
  @SharedData.Required
  Stream<DynamicTest> findsTheValueInRepliesOfRealModels() throws IOException {
    return SharedData.rows("data/replies.jsonl").stream()
        .map(
            row ->
                dynamicTest(
                    row.get("id").asText(),
                    () -> {
                      JsonNode expected = row.get("expected");
                      Finding finding =
                          STRICT.find(
                              row.get("text").asText(),
                              AnswerLook.of(
                                  Schemas.ofType(expected.isArray() ? "array" : "object")));

                      if (!expected.isNull()) {
                        assertThat(finding)
                            .isInstanceOfSatisfying(
                                Finding.Found.class,
                                found ->
                                    assertThat(found.json())
                                        .usingComparator(
                                            (a, b) -> Json.same((JsonNode) a, (JsonNode) b) ? 0 : 1)
                                        .isEqualTo(expected));
                      }
                    }));
  }

  /** Runs for longer with {@code -Dassay.fuzz=ROUNDS}. */
  @Test
  void neverThrowsAndNeverTakesADraftFromInsideReasoning() {
    Random random = new Random(Long.getLong("assay.fuzz", 0));
    for (long round = Long.getLong("assay.fuzz", 20_000); round > 0; round--) {
      String noise = random.nextBoolean() ? Noise.reply(random) : Noise.damage(Part.GOOD, random);
      JsonFinder finder = random.nextBoolean() ? STRICT : LOOSE;

      assertThatCode(() -> finder.find(noise, PART)).as(noise).doesNotThrowAnyException();
      assertThat(finder.find("<reasoning>" + noise + "</reasoning>" + Part.GOOD, PART))
          .as(noise)
          .isEqualTo(
              new Finding.Found(Results.tree(Part.GOOD), Set.of(Forgiveness.REASONING_BLOCK)));
      if (finder.find("{\"name\":" + Json.quote(noise) + "}", PART)
          instanceof Finding.Found found) {
        assertThat(found.json().get("name").asText()).isEqualTo(noise);
      } else {
        throw new AssertionError("Lost a plain object that holds " + Json.quote(noise));
      }
    }
  }
}
