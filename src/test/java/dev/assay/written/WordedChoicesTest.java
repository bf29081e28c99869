package dev.assay.written;

import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.json;
import static dev.assay.support.Results.tree;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Examples;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Issue;
import dev.assay.StreamEvent;
import dev.assay.support.ModelServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordedChoicesTest {
  enum Rating {
    LOW,
    FIVE_STARS
  }

  enum Answer {
    GIVEN,
    NOT_STATED
  }

  record Venue(Optional<Rating> rating, Optional<Boolean> dogs) {}

  record Form(Rating rating, boolean signed, Optional<Answer> answer) {}

  record Song(
      @JsonPropertyDescription("The title") String title,
      @JsonPropertyDescription("The performer") Optional<String> artist) {}

  private static final Extractor<Venue> VENUES = Extractor.of(Venue.class).withMaxAttempts(1);

  private static <T> Extraction<T> extract(Extractor<T> extractor, String text, String reply) {
    try (var server = ModelServer.replying(json(reply))) {
      return extractor.withProvider(server.constrainingProvider()).extract(text);
    }
  }

  private static JsonNode requestOf(Extractor<?> extractor) {
    try (var server = ModelServer.replying("{}")) {
      extractor.withMaxAttempts(1).withProvider(server.constrainingProvider()).extract("A pub.");
      return server.body(0);
    }
  }

  private static List<String> offered(Extractor<?> extractor, String field) {
    List<String> choices = new ArrayList<>();
    requestOf(extractor).findPath(field).findPath("enum").forEach(it -> choices.add(it.asText()));
    return choices;
  }

  @Test
  void choicesAreOfferedAsATextWouldPutThem() {
    assertThat(offered(VENUES, "rating"))
        .containsExactly("low", "LOW", "5 stars", "five stars", "FIVE_STARS", "not stated");
    assertThat(offered(VENUES, "dogs")).containsExactly("yes", "no", "not stated");
  }

  enum Notice {
    TWENTY_FOUR_HOURS,
    one_out_of_5,
    AFTER_ONE_DAY
  }

  record Clause(Notice notice) {}

  @Test
  void aNumberAtTheStartOfANameIsAlsoOfferedInFigures() {
    assertThat(offered(Extractor.of(Clause.class), "notice"))
        .filteredOn(words -> words.matches(".*\\d.* .*"))
        .containsExactly("24 hours", "1 out of 5");
  }

  @Test
  void aRequiredFieldCannotBeLeftEmptyAndAConstantKeepsItsOwnWords() {
    Extractor<Form> forms = Extractor.of(Form.class);

    assertThat(offered(forms, "rating")).contains("5 stars").doesNotContain("not stated");
    assertThat(offered(forms, "signed")).isEmpty();
    assertThat(offered(forms, "answer")).startsWith("GIVEN", "NOT_STATED");
    assertThat(
            errorOf(
                    extract(
                        forms.withMaxAttempts(1),
                        "A pub.",
                        "{'rating':'not stated','signed':'yes'}"))
                .issues())
        .extracting(Issue::path)
        .containsExactly("rating", "signed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          '5 stars'    | 'yes'        | FIVE_STARS | true
          'low'        | 'no'         | LOW        | false
          'not stated' | 'not stated' |            |
          'FIVE_STARS' | false        | FIVE_STARS | false
          null         | null         |            |
          """)
  void wordsAndPlainValuesAreBothTaken(String rating, String dogs, Rating meant, Boolean allowed) {
    assertThat(
            extract(VENUES, "A pub.", "{'rating':%s,'dogs':%s}".formatted(rating, dogs))
                .orElseThrow())
        .isEqualTo(new Venue(Optional.ofNullable(meant), Optional.ofNullable(allowed)));
  }

  @Test
  void anExampleIsShownInWords() {
    Extractor<Venue> taught =
        VENUES.withExample(
            "Five stars!", new Venue(Optional.of(Rating.FIVE_STARS), Optional.empty()));

    assertThat(requestOf(taught).at("/messages/0/content").asText())
        .contains(json("{'rating':'5 stars','dogs':'not stated'}"));
  }

  @Test
  void anAbstentionIsShownWithNoChoiceBesideIt() {
    assertThat(requestOf(VENUES.withAbstention()).at("/messages/0/content").asText())
        .contains(json("{'not_found':'what it lacks'}"));
  }

  @Test
  void aChoiceWithoutALabelIsNotShownAsEmpty(@TempDir Path folder) throws IOException {
    String row = json("{'id':'a','text':'No dogs.','expected':{'dogs':false}}");
    Examples known = Examples.load(Files.writeString(folder.resolve("rows.jsonl"), row));

    assertThat(requestOf(VENUES.withExamples(known)).at("/messages/2/content").asText())
        .isEqualTo(json("{'dogs': 'no'}"));
  }

  @Test
  void inARunTimeSchemaAFieldThatMayHoldAnyTextKeepsIt() {
    String schema =
        """
        {"type":"object","required":["size"],"properties":{"dogs":{"type":"boolean"},
         "size":{"type":["string","null"],"enum":["x_large","small",null]},
         "note":{"anyOf":[{"enum":["a_b","c"]},{"type":"string"}]}}}
        """;
    String reply = "{'dogs':'not stated','size':'x large','note':'a b'}";

    assertThat(extract(Extractor.ofSchema(schema), "A pub.", reply).orElseThrow())
        .isEqualTo(Map.of("size", "x_large", "note", "a b"));
  }

  @Test
  void aStreamNeverTakesTheStartOfNotStatedForNo() {
    List<JsonNode> snapshots = new ArrayList<>();
    try (var server = ModelServer.start(Pieces.of(json("{'rating':'low','dogs':'not stated'}")));
        var stream = VENUES.withProvider(server.constrainingProvider()).stream("A pub.")) {
      for (StreamEvent event : stream) {
        if (event instanceof StreamEvent.Snapshot snapshot) {
          snapshots.add(tree(snapshot.json()));
        }
      }
    }

    assertThat(snapshots)
        .contains(tree(json("{'rating':'LOW'}")))
        .noneMatch(it -> it.hasNonNull("dogs"));
  }

  @Test
  void anOptionalFieldThatRepeatsItsDescriptionIsDroppedUnlessTheTextHasIt() {
    Extractor<Song> songs = Extractor.of(Song.class);
    String reply = "{'title':'The title','artist':'The performer'}";

    Extraction<Song> result = extract(songs, "Play Yesterday.", reply);

    assertThat(result.orElseThrow()).isEqualTo(new Song("The title", Optional.empty()));
    assertThat(result.trace().dropped()).extracting(Issue::path).containsExactly("artist");
    assertThat(extract(songs, "Play The Performer.", reply).orElseThrow().artist()).isPresent();
  }
}
