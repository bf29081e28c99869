package dev.assay.stream;

import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.json;
import static dev.assay.support.Watched.chunks;
import static dev.assay.support.Watched.watch;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.ExtractionError.Kind;
import dev.assay.Extractor;
import dev.assay.Forgiveness;
import dev.assay.Grounded;
import dev.assay.StreamEvent;
import dev.assay.StreamEvent.Element;
import dev.assay.StreamEvent.Snapshot;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import dev.assay.support.Part;
import dev.assay.support.Watched;
import dev.assay.testing.FakeProvider;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class StreamEventsTest {
  record Order(
      String buyer, @Size(min = 2) List<Part> parts, Optional<List<@NotBlank String>> tags) {}

  record Bin(String label, Map<String, Integer> counts, Optional<String> note) {}

  record Store(String a, String b, String c, List<Bin> bins, Map<String, List<Integer>> sizes) {}

  record Note(String text, BigDecimal amount) {}

  record Quoted(@Grounded String name, @Grounded Optional<String> maker) {}

  private static final Part BOLT = new Part("bolt", 12);
  private static final Extractor<List<Part>> PARTS = Extractor.listOf(Part.class);
  private static final String TWO = json("[{'name':'hinge','qty':6},{'name':'bolt','qty':12}]");

  private static FakeProvider streaming(String reply) {
    return FakeProvider.replying().offering(Mode.PROMPTED).thenStream(chunks(json(reply), 1));
  }

  /** The stream never ends well, so whatever it shows came from the pieces. */
  private static <T> Watched<T> early(Extractor<T> extractor, String reply, String text) {
    FakeProvider fake =
        FakeProvider.replying().offering(Mode.PROMPTED).thenBreakOff(chunks(json(reply), 1));
    return watch(extractor.withProvider(fake).withMaxTransportRetries(0), text);
  }

  private static <T> Watched<T> early(Extractor<T> extractor, String reply) {
    return early(extractor, reply, "a text");
  }

  @Test
  void aNumberNeverShowsHalfWritten() {
    FakeProvider fake =
        FakeProvider.replying().thenStream("{\"name\":\"hi", "nge\",\"qty\":1", "2}");

    Watched<Part> seen = watch(Extractor.of(Part.class).withProvider(fake));

    assertThat(seen.snapshots())
        .containsExactly("{'name':'hi'}", "{'name':'hinge'}", "{'name':'hinge','qty':12}");
    assertThat(seen.result().orElseThrow()).isEqualTo(new Part("hinge", 12));
  }

  @Test
  void aStreamThatEndsEarlyFailsAndTakesBackWhatItShowed() {
    FakeProvider fake = FakeProvider.replying().thenBreakOff("{\"name\":\"hi", "nge\",\"qty\":1");

    Watched<Part> seen =
        watch(Extractor.of(Part.class).withProvider(fake).withMaxTransportRetries(0));

    assertThat(errorOf(seen.result()).kind()).isEqualTo(Kind.UNAVAILABLE);
    assertThat(seen.snapshots()).containsExactly("{'name':'hi'}", "{'name':'hinge'}");
    assertThat(seen.events()).last().isInstanceOf(StreamEvent.Discard.class);
  }

  @Test
  void norDoesANumberInAStringAnEscapeOrASurrogatePair() {
    Watched<Note> seen =
        watch(
            Extractor.of(Note.class)
                .withProvider(
                    streaming("{'text':'a 1,250.00 b\\\\\\ud83d\\ude00😀', 'amount' : -1.50e1 }")));

    assertThat(seen.all(Snapshot.class))
        .extracting(snapshot -> String.join("|", snapshot.values().values()))
        .containsExactly(
            "a",
            "a ",
            "a 1,250.00 b",
            "a 1,250.00 b\\",
            "a 1,250.00 b\\😀",
            "a 1,250.00 b\\😀😀",
            "a 1,250.00 b\\😀😀|-15.0");
  }

  @Test
  void elementsOfARecordsListsComeWithTheirPlaceIfTheyPassTheirOwnRules() {
    Watched<Order> seen =
        early(
            Extractor.of(Order.class),
            "{'parts':[{'name':'hinge','qty':6},{'name':'nut','qty':0},{'name':'bolt','qty':12}],"
                + "'tags':['urgent',' ',3,'paid'");

    assertThat(seen.all(Element.class))
        .extracting(Element::list, Element::index, Element::value)
        .containsExactly(
            tuple("parts", 0, Part.HINGE),
            tuple("parts", 2, BOLT),
            tuple("tags", 0, "urgent"),
            tuple("tags", 3, "paid"));
    assertThat(seen.all(Snapshot.class).get(seen.snapshots().size() - 1).values())
        .containsEntry("parts[2].qty", "12");
    assertThat(seen.events().toString()).doesNotContain("hinge");
  }

  @Test
  void aNumberInAListWaitsForItsEnd() {
    assertThat(early(Extractor.listOf(int.class), "[1,23,45").story())
        .containsExactly(1, 23, "discard");
  }

  @Test
  void choicesAndRunTimeSchemasJudgeElementsToo() {
    assertThat(early(PARTS.withChoices("[].name", List.of("bolt")), TWO).story())
        .containsExactly(BOLT, "discard");
    Extractor<Object> sized =
        Extractor.ofSchema(
            json(
                "{'type':'object','required':['id','sizes'],'properties':{'id':{'type':'string'},"
                    + "'sizes':{'anyOf':[{'type':'null'},"
                    + "{'type':'array','minItems':3,'items':{'type':'integer','minimum':5}}]}}}"));
    assertThat(early(sized, "{'sizes':[7,2,'x',9]").story()).containsExactly(7, 9, "discard");
  }

  @Test
  void aListWhoseRulesDependOnABranchGivesNoElements() {
    Extractor<Object> either =
        Extractor.ofSchema(
            json(
                "{'anyOf':[{'required':['a','b'],'properties':{'n':{'items':{'minimum':5}}}},"
                    + "{'type':'object','required':['c']}]}"));

    assertThat(early(either, "{'n':[1,2]").all(Element.class)).isEmpty();
  }

  @Test
  void anElementThatIsNotInTheSourceIsNotHandedOut() {
    assertThat(early(PARTS.withGrounding(), TWO, "12 of bolt, 6 of gasket").story())
        .containsExactly(BOLT, "discard");
  }

  @Test
  void anOptionalValueThatIsNotInTheSourceIsGoneFromItsElement() {
    String reply = "[{'name':'hinge','maker':'Acme'}]";

    Watched<List<Quoted>> seen =
        watch(Extractor.listOf(Quoted.class).withProvider(streaming(reply)), "a hinge");

    assertThat(seen.story()).containsExactly(new Quoted("hinge", Optional.empty()));
    assertThat(seen.snapshots()).last().isEqualTo("[{'name':'hinge'}]");
  }

  @ParameterizedTest
  @EnumSource(mode = EnumSource.Mode.EXCLUDE, names = "AZURE") // too deep for that one
  void elementsAndSnapshotsAreInTheSchemasOwnForm(Dialect dialect) {
    Bin bin = new Bin("top", Map.of("nut", 31), Optional.empty());
    Store store = new Store("x", "y", "z", List.of(bin, bin), Map.of("s", List.of(1)));
    Extractor<Store> stores = Extractor.of(Store.class).withAbstention();
    // An example is shown to the model in the dialect's form, which is the reply that it wants.
    FakeProvider probe = strict(dialect).thenRefuse("no");
    stores.withExample("t", store).withProvider(probe).extract("a text");
    String reply =
        probe
            .requests()
            .get(0)
            .system()
            .lines()
            .filter(line -> line.contains("\"top\""))
            .map(line -> line.substring(line.indexOf('{'), line.lastIndexOf('}') + 1))
            .findFirst()
            .orElseThrow();

    Watched<Store> seen =
        watch(
            stores.withProvider(strict(dialect).thenBreakOff(chunks(reply, 1)).thenStream(reply)));

    assertThat(reply).startsWith("{\"value\":");
    assertThat(seen.story()).containsExactly(bin, bin, "discard", bin, bin);
    assertThat(seen.snapshots())
        .allMatch(snapshot -> snapshot.startsWith("{'a':'x'") && !snapshot.contains("'key'"))
        .anyMatch(snapshot -> snapshot.endsWith("'counts':{'nut':31}}]}"));
    assertThat(seen.result().orElseThrow()).isEqualTo(store);
  }

  private static FakeProvider strict(Dialect dialect) {
    return FakeProvider.replying()
        .offering(Capabilities.of("m", Mode.STRICT_SCHEMA).withDialect(dialect));
  }

  @Test
  void anAbstentionIsNoAnswer() {
    Watched<Part> seen =
        watch(
            Extractor.of(Part.class)
                .withAbstention()
                .withProvider(streaming("{'not_found':'no part'}")));

    assertThat(seen.events()).isEmpty();
    assertThat(errorOf(seen.result()).kind()).isEqualTo(Kind.NOT_FOUND);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "```json\n",
        "\uFEFF ",
        "<think>[{'name':'gasket','qty':1}] < 2</think>\n```\n",
        "<think>\n<think>[{'name':'gasket','qty':1}]</think>",
        "[THINK][{'name':'gasket','qty':1}][/THINK]",
        "Perhaps [{'name':'gasket','qty':1}], or not.</think>"
      })
  void fencesAndReasoningAreLookedPast(String leadIn) {
    Watched<List<Part>> seen = early(PARTS, leadIn + TWO);

    assertThat(seen.story()).containsExactly(Part.HINGE, BOLT, "discard");
    assertThat(seen.snapshots()).noneMatch(snapshot -> snapshot.contains("'g"));
  }

  @Test
  void whatFollowsProseIsShownOnceTheReplyIsJudged() {
    assertThat(early(PARTS, "Here it is: " + TWO).events()).isEmpty();
    assertThat(watch(PARTS.withProvider(streaming("Here it is: " + TWO))).story())
        .containsExactly(Part.HINGE, BOLT);
  }

  @Test
  void aPreviewThatTurnsOutWrongIsTakenBack() {
    assertThat(
            watch(PARTS.withProvider(streaming("[{'name':'nut','qty':1}]</think>" + TWO))).story())
        .containsExactly(new Part("nut", 1), "discard", Part.HINGE, BOLT);
  }

  @Test
  void looseSyntaxGetsTheRestAtTheEnd() {
    String reply = "[{'name':'hinge','qty':6}, /* and */ {'name':'bolt','qty':12},]";

    assertThat(
            watch(PARTS.withForgiveness(Forgiveness.LOOSE_SYNTAX).withProvider(streaming(reply)))
                .story())
        .containsExactly(Part.HINGE, BOLT);
  }

  @Test
  void aRepeatedKeyAndDeepNestingLeaveSnapshotsWellFormed() {
    assertThat(early(Extractor.of(Part.class), "{'qty':1,'qty':2}").snapshots())
        .containsExactly("{'qty':1}", "{'qty':null}");
    assertThat(early(PARTS.withMaxNesting(3), "[".repeat(50_000)).snapshots())
        .containsExactly("[[]]", "[[[]]]");
  }

  @Test
  void snapshotsTogetherAreLinearInTheReply() {
    int count = 2_000;
    String reply = "[" + String.join(",", Collections.nCopies(count, Part.GOOD)) + "]";
    FakeProvider fake =
        FakeProvider.replying().offering(Mode.PROMPTED).thenStream(chunks(reply, 3));

    Watched<List<Part>> seen = watch(PARTS.withProvider(fake));

    assertThat(seen.story()).hasSize(count).containsOnly(Part.HINGE);
    assertThat(seen.snapshots().stream().mapToLong(String::length).sum())
        .isBetween(10L * reply.length(), 110L * reply.length());
  }

  @Test
  void aDamagedReplyEndsAsItDoesWithoutStreamingAndLeavesOnlyItsOwnElements() {
    Random random = new Random(7);
    String marks = "[]{}\",:\\ 01e-un<`";
    int successes = 0;
    for (int round = 0; round < 600; round++) {
      StringBuilder reply = new StringBuilder(TWO);
      for (int edits = random.nextInt(3); edits > 0; edits--) {
        int at = random.nextInt(reply.length());
        reply.replace(
            at, at + random.nextInt(2), "" + marks.charAt(random.nextInt(marks.length())));
      }
      String[] pieces = chunks(reply.toString(), 1 + random.nextInt(9));
      Extractor<List<Part>> once =
          PARTS
              .withMaxAttempts(1)
              .withProvider(
                  FakeProvider.replying()
                      .offering(Mode.PROMPTED)
                      .thenStream(pieces)
                      .thenStream(pieces));

      Watched<List<Part>> seen = watch(once);

      List<Object> story = seen.story();
      assertThat(seen.result().toOptional()).isEqualTo(once.extract("a text").toOptional());
      assertThat(story.subList(story.lastIndexOf("discard") + 1, story.size()))
          .as(reply.toString())
          .isEqualTo(seen.result().orElse(List.of()));
      successes += seen.result().isSuccess() ? 1 : 0;
    }
    assertThat(successes).isBetween(100, 500);
  }
}
