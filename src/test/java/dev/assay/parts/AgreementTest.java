package dev.assay.parts;

import static dev.assay.support.Results.json;
import static dev.assay.support.Results.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Issue;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Provider;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.testing.FakeProvider;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** When the parts agree, and how it is settled when they do not. */
class AgreementTest {
  enum Colour {
    RED,
    BLUE
  }

  enum Mood {
    POSITIVE,
    NEGATIVE
  }

  private static final String TWO_PARTS = Parts.paragraphs("We loved it.", "Ada would come again.");

  private static <T> Extraction<T> inTurn(Extractor<T> extractor, String first, String second) {
    return extractor
        .withProvider(FakeProvider.replying(json(first), json(second)))
        .withPartLength(200)
        .withMaxConcurrentParts(1)
        .extract(TWO_PARTS);
  }

  @Test
  void aChoiceInTwoLetterCasesIsOneValue() {
    record Palette(Set<Colour> all, Colour main, Map<Colour, Integer> counts) {}

    Extraction<Palette> result =
        inTurn(
            Extractor.of(Palette.class),
            "{'all':['RED'],'main':'Blue','counts':{'RED':2}}",
            "{'all':['red'],'main':'blue','counts':{'red':2}}");

    assertThat(result.orElseThrow())
        .isEqualTo(new Palette(Set.of(Colour.RED), Colour.BLUE, Map.of(Colour.RED, 2)));
    assertThat(result.trace().conflicts()).isEmpty();
  }

  @Test
  void aSetOfARunTimeSchemaHasAChoiceOnce() {
    Extractor<Object> extractor =
        Extractor.ofSchema(
            json("{'type':'array','uniqueItems':true,'items':{'enum':['RED','BLUE']}}"));

    assertThat(inTurn(extractor, "['RED']", "['red','blue']").orElseThrow())
        .isEqualTo(List.of("RED", "BLUE"));
  }

  @Test
  void aSetHasAValueOnceHoweverItIsWritten() {
    record Waits(Set<Duration> waits) {}

    assertThat(
            inTurn(
                    Extractor.of(Waits.class),
                    "{'waits':['PT1H','PT2H']}",
                    "{'waits':['PT60M','PT3H','PT120M']}")
                .orElseThrow()
                .waits())
        .containsExactly(Duration.ofHours(1), Duration.ofHours(2), Duration.ofHours(3));
  }

  @Test
  void groundingKeepsARequiredChoiceThatTheTextOnlyImplies() {
    record Review(String author, Mood mood, Optional<Colour> colour) {}

    Extraction<Review> result =
        inTurn(
            Extractor.of(Review.class).withGrounding(),
            "{'author':'Bo','mood':'POSITIVE','colour':'BLUE'}",
            "{'author':'Ada'}");

    assertThat(result.orElseThrow()).isEqualTo(new Review("Ada", Mood.POSITIVE, Optional.empty()));
    assertThat(result.trace().dropped())
        .extracting(Issue::path)
        .containsExactly("author", "colour");
  }

  @ParameterizedTest
  @CsvSource({"7, 200", "60, 200", "60, 2000", "300, 1000"})
  void noRequestAboutAConflictIsLongerThanAPart(int parts, int partLength) {
    record Deal(String law, String seat) {}
    Pattern mention = Pattern.compile("State\\d+");
    String text =
        IntStream.range(0, parts)
            .mapToObj(i -> "State" + i + " governs. " + "and so on ".repeat(partLength / 12))
            .collect(Collectors.joining("\n\n"));
    String right = "State" + parts / 2;
    List<Request> choices = new CopyOnWriteArrayList<>();
    Provider model =
        request -> {
          String document = Parts.documentOf(request);
          if (!request.system().contains("Choose the right value")) {
            String state =
                mention
                    .matcher(document)
                    .results()
                    .reduce((first, last) -> last)
                    .orElseThrow()
                    .group();
            return Reply.of(json("{'law':'%1$s','seat':'%1$s'}".formatted(state)));
          }
          choices.add(request);
          ObjectNode reply = Json.object();
          for (var field : tree(request.schema()).get("properties").properties()) {
            List<String> offered =
                Json.elements(field.getValue().get("enum"))
                    .filter(JsonNode::isTextual)
                    .map(JsonNode::asText)
                    .toList();
            assertThat(document).contains(offered);
            // Where the right one is not on offer, one field takes a wrong one, and one takes none.
            reply.put(
                field.getKey(),
                offered.contains(right)
                    ? right
                    : field.getKey().equals("law") ? offered.get(0) : null);
          }
          return Reply.of(reply.toString());
        };

    Extraction<Deal> result =
        Extractor.of(Deal.class).withProvider(model).withPartLength(partLength).extract(text);

    assertThat(result.orElseThrow()).isEqualTo(new Deal(right, right));
    assertThat(choices).allMatch(request -> Parts.documentOf(request).length() <= partLength);
    assertThat(choices).hasSizeBetween(2, 2 * parts);
  }

  @Test
  void aFewCandidatesAreOneRequestThatNoLongValueCanSwell() {
    record Digest(String summary) {}
    String first = "{'summary':'" + "good ".repeat(1_000) + "'}";
    FakeProvider model =
        FakeProvider.replying(json(first), json(first.replace("good", "fine")), json(first));

    Extractor.of(Digest.class)
        .withProvider(model)
        .withPartLength(200)
        .extract(TWO_PARTS)
        .orElseThrow();

    assertThat(Parts.documentOf(model.requests().get(2)))
        .contains("We loved it.", "Ada would come again.")
        .hasSizeLessThanOrEqualTo(200 + 2 * 120);
  }
}
