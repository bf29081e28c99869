package dev.assay.parts;

import static dev.assay.support.Results.json;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.assay.DeadLetter;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Issue;
import dev.assay.PartResult;
import dev.assay.Span;
import dev.assay.Verdict;
import dev.assay.provider.Attachment;
import dev.assay.provider.Message;
import dev.assay.provider.Reply;
import dev.assay.provider.Usage;
import dev.assay.support.ModelServer;
import dev.assay.support.Results;
import dev.assay.testing.FakeProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PassagesTest {
  record Lease(
      String tenant,
      int monthlyRent,
      @JsonPropertyDescription("The animal that the landlord permits") Optional<String> pet) {}

  record Inventory(String tenant, List<String> rooms) {}

  private static final String TEXT =
      "Lease to Jo Marsh.\n"
          + clauses(0, 60)
          + "The rent is 940 each month.\n"
          + clauses(60, 90)
          + "Nobody may paint a zebra.\n"
          + clauses(90, 120)
          + "One cat is permitted; no other animals are.\n"
          + clauses(120, 180)
          + "Signed in Leeds.";
  private static final String ANSWER = "{'tenant':'Jo Marsh','monthlyRent':940,'pet':'cat'}";
  private static final Lease LEASE = new Lease("Jo Marsh", 940, Optional.of("cat"));

  private FakeProvider fake;

  private static String clauses(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> "Clause " + i + " says that the usual conditions apply to the house.\n")
        .collect(joining());
  }

  private <T> Extractor<T> replying(Extractor<T> extractor, String... replies) {
    fake = FakeProvider.replying(Stream.of(replies).map(Results::json).toArray(String[]::new));
    return extractor.withProvider(fake).withPassageBudget(1_500);
  }

  private Extractor<Lease> leases(String... replies) {
    return replying(Extractor.of(Lease.class), replies);
  }

  private String shown() {
    return Parts.documentOf(fake.requests().get(0));
  }

  @Test
  void oneCallShowsTheStartTheEndAndWhatIsLikeEachField() {
    Extraction<Lease> result = leases(ANSWER).extract(TEXT);

    assertThat(result.orElseThrow()).isEqualTo(LEASE);
    assertThat(fake.requests()).hasSize(1);
    assertThat(shown())
        .hasSizeLessThanOrEqualTo(1_500)
        .containsSubsequence("Jo Marsh", "[…]", "940", "[…]", "One cat", "[…]", "Leeds")
        .doesNotContain("zebra");
    assertThat(result.trace().render()).contains("part 0 to ", ": shown");
  }

  @Test
  void evidenceChecksAndTheTraceHaveTheWholeText() {
    List<String> checked = new ArrayList<>();
    Extraction<Lease> result =
        leases(ANSWER)
            .withConfidence()
            .withCheck(
                (lease, input) -> {
                  checked.add(input.text());
                  return Verdict.pass();
                })
            .extract(TEXT);

    Span rent = result.trace().evidence().get("monthlyRent");
    assertThat(rent.start()).isEqualTo(TEXT.indexOf("940"));
    assertThat(checked).containsExactly(TEXT);
    assertThat(result.trace().input().text()).isEqualTo(TEXT);
    assertThat(result.trace().confidence()).containsKeys("tenant", "monthlyRent", "pet");
  }

  @Test
  void aRepairGoesOnFromTheSamePassages() {
    Extraction<Lease> result = leases("{'tenant':'Jo Marsh'}", ANSWER).extract(TEXT);

    assertThat(result.orElseThrow()).isEqualTo(LEASE);
    assertThat(Parts.documentOf(fake.requests().get(1))).isEqualTo(shown());
    assertThat(result.trace().parts()).extracting(PartResult::start).doesNotHaveDuplicates();
  }

  @Test
  void aValueThatTheModelWasNotShownIsNotGrounded() {
    Extraction<Lease> result = leases(ANSWER.replace("cat", "zebra")).withGrounding().extract(TEXT);

    assertThat(result.orElseThrow().pet()).isEmpty();
    assertThat(result.trace().dropped()).extracting(Issue::path).containsExactly("pet");
  }

  @Test
  void theServerIsNotBlamedForReadingOnlyThePassages() {
    Reply reply = Reply.of(json(ANSWER)).withUsage(Usage.of(512, 20));

    Extraction<Lease> result =
        leases().withProvider(request -> reply).extract(TEXT + clauses(180, 5_000));

    assertThat(result.orElseThrow()).isEqualTo(LEASE);
  }

  @Test
  void theContextAndTheAttachmentsGoAsTheyAre() {
    Input input =
        Input.of(TEXT)
            .withContext("Sent on Monday")
            .withAttachment(Attachment.of("image/png", new byte[] {1}));

    Extractor<Lease> leases = leases(ANSWER);
    fake.offering(fake.capabilities().withMediaTypes("image/png"));

    leases.extract(input).orElseThrow();

    Message sent = fake.requests().get(0).messages().get(0);
    assertThat(sent.text()).contains("Sent on Monday");
    assertThat(sent.attachments()).isEqualTo(input.attachments());
  }

  @Test
  void aStreamAndAFallbackAreShownThemToo() {
    try (ModelServer down = ModelServer.start(ModelServer.error(503, "down"));
        var stream =
            leases(ANSWER)
                .withProvider(down.provider())
                .withMaxTransportRetries(0)
                .withFallbacks(fake)
                .stream(TEXT)) {
      assertThat(stream.result().orElseThrow()).isEqualTo(LEASE);
      assertThat(down.requests().get(0).body()).contains("940").doesNotContain("zebra");
      assertThat(shown()).contains("940").doesNotContain("zebra");
    }
  }

  @Test
  void aDeadLetterHasTheWholeTextAndThePassagesPlaces() {
    Extraction<Lease> result = leases("{}").withMaxAttempts(1).extract(TEXT);

    DeadLetter letter = DeadLetter.fromJson(DeadLetter.of((Extraction.Failure<?>) result).toJson());

    assertThat(letter.input().text()).isEqualTo(TEXT);
    assertThat(letter.trace().parts()).isNotEmpty().hasToString(result.trace().parts().toString());
    assertThat(letter.error().issues()).isEqualTo(Results.errorOf(result).issues());
  }

  @Test
  void aTextThatFitsIsReadAsUsual() {
    Extraction<Lease> result = leases(ANSWER).extract(TEXT.substring(0, 1_500));

    assertThat(shown()).isEqualTo(TEXT.substring(0, 1_500));
    assertThat(result.trace().parts()).isEmpty();
  }

  @Test
  void passagesAndPartsReplaceEachOther() {
    Extractor<Lease> plain = leases().withPartLength(900);

    assertThat(plain.settings()).containsKey("partLength").doesNotContainKey("passages");
    assertThat(plain.withPassageBudget(900).settings())
        .containsKey("passages")
        .doesNotContainKey("partLength");
  }

  @Test
  void aListIsWarnedOf() {
    Extractor<Inventory> inventories = Extractor.of(Inventory.class);

    assertThat(inventories.withPassageBudget(900).warnings())
        .anyMatch(advice -> advice.contains("listed in rooms; "));
    assertThat(inventories.warnings()).noneMatch(advice -> advice.contains("withPassageBudget"));
    assertThat(leases().warnings()).noneMatch(advice -> advice.contains("withPassageBudget"));
  }

  @Test
  void aLoneValueIsLookedForByTheInstructions() {
    replying(Extractor.of(Integer.class), "940").withInstructions("Give the rent.").extract(TEXT);

    assertThat(shown()).contains("940");
  }

  @ParameterizedTest
  @CsvSource({
    "Ежемесячная арендная плата, Размер арендной платы — 940 рублей., Стороны соблюдают условия.",
    "每月租金, 本房屋的租金为940元。, 双方应当遵守本合同的一般条款。",
    "ค่าเช่ารายเดือน, ค่าเช่าคือ 940 บาท, ทั้งสองฝ่ายต้องปฏิบัติตามเงื่อนไข",
    "قيمة الإيجار, يبلغ الإيجار 940 درهما., يلتزم الطرفان بالشروط العامة."
  })
  void anyScriptWillDo(String description, String sought, String filler) {
    String schema =
        "{'type':'object','properties':{'x':{'type':'integer','description':'%s'}}}"
            .formatted(description);
    String around = (filler + "\n").repeat(300);

    replying(Extractor.ofSchema(json(schema)), "{'x':940}")
        .extract(around + sought + "\n" + around);

    assertThat(shown()).contains(sought);
  }

  @Test
  void thePassagesFitAndAreThoseOnTheTraceWhateverTheText() {
    String[] bits = {"rent ", "tenant", " ", "\n", "\n\n", ". ", "😀", "租", "\f", " ".repeat(400)};
    Random random = new Random(7);
    for (int round = 0; round < 60; round++) {
      int room = 500 + random.nextInt(2_000);
      String text =
          "x"
              + random
                  .ints(3_000, 0, bits.length - round % 2)
                  .mapToObj(i -> bits[i])
                  .collect(joining());

      List<PartResult> passages =
          leases(ANSWER).withPassageBudget(room).extract(text).trace().parts();

      assertThat(shown())
          .hasSizeLessThanOrEqualTo(room)
          .isEqualTo(
              passages.stream()
                  .map(passage -> text.substring(passage.start(), passage.end()).strip())
                  .collect(joining("\n[…]\n")));
    }
  }
}
