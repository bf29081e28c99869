package dev.assay.parts;

import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.json;
import static dev.assay.support.Results.lastMessage;
import static dev.assay.support.Results.tree;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.DeadLetter;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.ExtractionError.Kind;
import dev.assay.ExtractionEvent;
import dev.assay.ExtractionListener;
import dev.assay.Extractor;
import dev.assay.Issue;
import dev.assay.Trace;
import dev.assay.Verdict;
import dev.assay.monitoring.Statistics;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.Usage;
import dev.assay.support.Results;
import dev.assay.testing.FakeProvider;
import jakarta.validation.constraints.Min;
import jakarta.validation.constraints.NotBlank;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LongRecordTest {
  record Address(String city) {}

  record Deal(@NotBlank String law, @Min(1) int years, Optional<Address> seat) {}

  sealed interface Paper {
    record Lease(int rent) implements Paper {}

    record Loan(int sum) implements Paper {}
  }

  private static final String TEXT =
      Parts.paragraphs("A Delaware firm signs.", "It lasts 3 years.", "Ohio law governs.");
  private static final Deal DEAL = new Deal("Ohio", 3, Optional.empty());

  private FakeProvider fake;

  private <T> Extractor<T> inTurn(Extractor<T> extractor, String... replies) {
    fake = FakeProvider.replying(Stream.of(replies).map(Results::json).toArray(String[]::new));
    return extractor.withProvider(fake).withPartLength(200).withMaxConcurrentParts(1);
  }

  private Extractor<Deal> deals(String... replies) {
    return inTurn(Extractor.of(Deal.class), replies);
  }

  @Test
  void partsMayLeaveFieldsEmpty() {
    Extraction<Deal> result =
        deals("{'law':null,'seat':{'city':null}}", "{'years':3}", "{'law':'Ohio','years':3.0}")
            .extract(TEXT);

    assertThat(result.orElseThrow()).isEqualTo(DEAL);
    assertThat(result.trace().conflicts()).isEmpty();
    assertThat(fake.requests())
        .extracting(Request::system)
        .containsOnly(fake.requests().get(0).system());
    assertThat(Parts.documentOf(fake.requests().get(1)))
        .startsWith("It lasts")
        .doesNotContain("Ohio");
  }

  @Test
  void aTextThatFitsOnePartIsReadAsUsual() {
    Extraction<Deal> result =
        deals("{'law':'Ohio'}", "{'law':'Ohio','years':3}").extract("Ohio, 3 years");

    assertThat(result.orElseThrow()).isEqualTo(DEAL);
    assertThat(result.trace().parts()).isEmpty();
  }

  @Test
  void aValueThatBreaksItsOwnRuleIsRepairedInItsPart() {
    Extraction<Deal> result =
        deals("{}", "{'years':0,'extra':null}", "{'years':3}", "{'law':'Ohio'}").extract(TEXT);

    assertThat(result.orElseThrow()).isEqualTo(DEAL);
    assertThat(lastMessage(fake.requests().get(2)))
        .contains("years:", "extra:")
        .doesNotContain("law:");
  }

  @Test
  void theModelSettlesAConflictFromTheCandidatesAndTheirPassages() {
    Extraction<Deal> result =
        deals(
                "{'law':'Delaware'}",
                "{'years':3}",
                "{'law':'Ohio'}",
                "{'law':'Texas'}",
                "{'law':'Ohio'}")
            .extract(TEXT);

    assertThat(result.orElseThrow()).isEqualTo(DEAL);
    assertThat(result.trace().conflicts()).containsExactly("law");
    assertThat(result.trace().render()).contains("the parts disagreed on: law");
    Request ballot = fake.requests().get(3);
    assertThat(tree(ballot.schema()).at("/properties/law/enum").toString())
        .isEqualTo(json("['Delaware','Ohio',null]"));
    assertThat(Parts.documentOf(ballot))
        .contains("A Delaware firm signs.", "Ohio law governs.")
        .doesNotContain("It lasts");
  }

  @Test
  void aConflictThatTheModelDoesNotSettleIsAnError() {
    ExtractionError none =
        errorOf(
            deals("{'law':'Delaware'}", "{'years':3}", "{'law':'Ohio'}", "{'law':null}")
                .extract(TEXT));
    ExtractionError silent =
        errorOf(
            deals("{'law':'Delaware'}", "{'years':3}", "{'law':'Ohio'}", "Hm")
                .withMaxAttempts(1)
                .extract(TEXT));

    assertThat(none.issues())
        .extracting(Issue::message)
        .containsExactly("law: is required but missing");
    assertThat(silent.message()).startsWith("The choice among the parts' values");
  }

  @Test
  void theVariantOfAUnionIsSettledBeforeItsFields() {
    Extraction<Paper> result =
        inTurn(
                Extractor.of(Paper.class),
                "{'type':'Loan','sum':5}",
                "{'type':'Lease','rent':3}",
                "{'type':'Lease','rent':4}",
                "{'type':'Lease'}",
                "{'rent':4}")
            .extract(TEXT);

    assertThat(result.orElseThrow()).isEqualTo(new Paper.Lease(4));
    assertThat(result.trace().conflicts()).containsExactly("type", "rent");
  }

  @Test
  void aPartMayHoldNothingOfAScalar() {
    String nothing = "{'not_found':'no term'}";

    assertThat(
            inTurn(Extractor.of(Integer.class), nothing, "3", nothing).extract(TEXT).orElseThrow())
        .isEqualTo(3);
    assertThat(
            errorOf(inTurn(Extractor.of(Integer.class), nothing, nothing, nothing).extract(TEXT))
                .kind())
        .isEqualTo(Kind.INVALID_OUTPUT);
  }

  @Test
  void aRunTimeSchemaIsMergedToo() {
    Extractor<Object> extractor =
        Extractor.ofSchema(
            json(
                "{'type':'object','required':['a','b','c'],'properties':{'a':{'type':'integer'},'b':{'type':['string','null']},'c':{'type':'array','minItems':2}}}"));

    Object value =
        inTurn(extractor, "{'a':null,'b':null,'c':[7]}", "{'a':3,'c':[]}", "{'c':[8]}")
            .extract(TEXT)
            .orElseThrow();

    assertThat(tree(extractor.toJson(value))).isEqualTo(tree(json("{'a':3,'b':null,'c':[7,8]}")));
  }

  @Test
  void aPartThatLeavesOutAConstantKeepsItsElements() {
    Extractor<Object> extractor =
        Extractor.ofSchema(
            json("{'type':'object','properties':{'v':{'const':1},'c':{'type':'array'}}}"));

    Object value =
        inTurn(extractor, "{'v':1,'c':[7]}", "{'c':[8]}", "{'c':[9]}").extract(TEXT).orElseThrow();

    assertThat(tree(extractor.toJson(value))).isEqualTo(tree(json("{'v':1,'c':[7,8,9]}")));
  }

  @Test
  void whatMayBeEmptyIsNotMissingThoughNoPartHasIt() {
    Extractor<Object> extractor =
        Extractor.ofSchema(
            json(
                "{'type':'object','required':['b'],'properties':{'b':{'type':['string','null']}}}"));
    record Fees(Map<String, Integer> fees) {}
    String none = "{'fees':null}";

    assertThat(extractor.toJson(inTurn(extractor, "{}", "{}", "{}").extract(TEXT).orElseThrow()))
        .contains("null");
    assertThat(inTurn(Extractor.of(Fees.class), none, none, none).extract(TEXT).orElseThrow())
        .isEqualTo(new Fees(Map.of()));
  }

  @Test
  void theMergedValueMeetsEveryRuleAndCheck() {
    ExtractionError lacking = errorOf(deals("{}", "{'years':3}", "{}").extract(TEXT));
    ExtractionError abstained =
        errorOf(deals("{}", "{'years':3}", "{}").withAbstention().extract(TEXT));
    ExtractionError checked =
        errorOf(
            deals("{}", "{'years':3}", "{'law':'Ohio'}")
                .withCheck((deal, input) -> Verdict.reject("law", "in " + input.text().length()))
                .extract(TEXT));

    assertThat(lacking.kind()).isEqualTo(Kind.INVALID_OUTPUT);
    assertThat(lacking.lastRawOutput()).contains(json("{'years':3}"));
    assertThat(abstained.kind()).isEqualTo(Kind.NOT_FOUND);
    assertThat(checked.issues())
        .extracting(Issue::message)
        .containsExactly("law: in " + TEXT.length());
  }

  @Test
  void groundingHoldsEachPartToItsOwnText() {
    Extraction<Deal> result =
        deals("{'law':'Texas','years':9}", "{'years':3}", "{'law':'Ohio'}")
            .withGrounding()
            .extract(TEXT);

    assertThat(result.orElseThrow()).isEqualTo(DEAL);
    assertThat(result.trace().dropped()).extracting(Issue::path).containsExactly("law", "years");
  }

  @Test
  void aFailedPartFailsTheWholeAndTheOthersFindingsAreKept() {
    List<DeadLetter> letters = new ArrayList<>();

    Extraction<Deal> result =
        deals("{'law':'Delaware'}", "{'years':'three'}", "{'law':'Ohio'}")
            .withMaxAttempts(1)
            .withDeadLetters(letters::add)
            .extract(TEXT);

    assertThat(letters).hasSize(1);
    DeadLetter stored = DeadLetter.fromJson(letters.get(0).toJson());
    for (ExtractionError error : List.of(errorOf(result), stored.error())) {
      assertThat(error.toString())
          .startsWith("INVALID_OUTPUT: Part 2 of 3 (characters 173 to 346)");
      assertThat(error.issues()).extracting(Issue::path).containsExactly("years");
    }
    for (Trace trace : List.of(result.trace(), stored.trace())) {
      assertThat(trace.parts())
          .extracting(part -> part.json().orElseGet(part::toString))
          .containsExactly(
              json("{'law':'Delaware'}"),
              "PartResult[173 to 346, INVALID_OUTPUT]",
              json("{'law':'Ohio'}"));
    }
  }

  @Test
  void aBadKeyIsTriedOnce() {
    Extractor<Deal> deals = deals();
    fake.thenFail(ProviderException.Kind.ACCESS_DENIED);

    assertThat(errorOf(deals.extract(TEXT)).kind()).isEqualTo(Kind.ACCESS_DENIED);
    assertThat(fake.requests()).hasSize(1);
  }

  @Test
  void oneTokenBudgetCoversAllParts() {
    Extractor<Deal> deals = deals().withTokenBudget(150);
    Reply reply = Reply.of("{}").withUsage(Usage.of(90, 10));
    fake.thenReply(reply).thenReply(reply);

    Extraction<Deal> result = deals.extract(TEXT);

    assertThat(errorOf(result).toString()).startsWith("BUDGET_EXHAUSTED: Part 3 of 3");
    assertThat(result.trace().usage().totalTokens()).isEqualTo(200);
  }

  @Test
  void oneDeadlineCoversAllParts() {
    Provider stalls =
        request -> {
          new CountDownLatch(1).await();
          return Reply.of("{}");
        };

    ExtractionError error =
        errorOf(deals().withProvider(stalls).withTimeout(Duration.ofMillis(100)).extract(TEXT));

    assertThat(error.toString()).startsWith("TIMEOUT: Part 1 of 3").contains("withTimeout");
  }

  @Test
  void partsAreReadAtOnceAndAnInterruptStopsThemAll() {
    Thread caller = Thread.currentThread();
    CountDownLatch started = new CountDownLatch(3);
    AtomicInteger stopped = new AtomicInteger();
    Provider stalls =
        request -> {
          started.countDown();
          try {
            started.await();
            caller.interrupt();
            new CountDownLatch(1).await();
            return Reply.of("{}");
          } finally {
            stopped.incrementAndGet();
          }
        };

    Extraction<Deal> result =
        Extractor.of(Deal.class).withProvider(stalls).withPartLength(200).extract(TEXT);

    assertThat(Thread.interrupted()).isTrue();
    assertThat(errorOf(result).kind()).isEqualTo(Kind.CANCELLED);
    assertThat(stopped).hasValue(3);
  }

  @Test
  void listenersHearOneExtractionOnTheCallersThread() {
    List<String> heard = new ArrayList<>();
    Thread caller = Thread.currentThread();
    ExtractionListener listener =
        new ExtractionListener() {
          @Override
          public void onAttempt(ExtractionEvent.Attempted event) {
            heard.add("attempt " + Thread.currentThread().equals(caller));
          }

          @Override
          public void onResult(ExtractionEvent.Finished event) {
            heard.add("result");
          }
        };

    deals("{}", "{'years':3}", "{'law':'Ohio'}").withListener(listener).extract(TEXT);

    assertThat(heard).containsExactly("attempt true", "attempt true", "attempt true", "result");
  }

  @Test
  void manyPartsAreNoRepair() {
    Statistics statistics = Statistics.create();

    deals("{}", "{'years':3}", "{'law':'Ohio'}").withListener(statistics).extract(TEXT);
    deals("{}", "{'years':0}", "{'years':3}", "{'law':'Ohio'}")
        .withListener(statistics)
        .extract(TEXT);

    assertThat(statistics.total().firstTryRate()).isEqualTo(0.5);
  }

  @Test
  void aScriptThatRunsOutEscapes() {
    assertThatThrownBy(() -> deals("{}").extract(TEXT)).isInstanceOf(AssertionError.class);
  }

  @Test
  void aVariantWithNoFieldsGainsNoneOfAnother() {
    String schema =
        "{'type':'object','required':['u'],'properties':{'u':{'anyOf':[{'type':'object','properties':{},'additionalProperties':false},{'type':'object','properties':{'n':{'type':['string','null']}},'required':['n']}]}}}";

    Object merged =
        Extractor.ofSchema(Results.json(schema))
            .withProvider(Parts.reading(part -> "{'u':{}}"))
            .withPartLength(200)
            .extract("word ".repeat(60))
            .orElseThrow();

    assertThat(merged).isEqualTo(Map.of("u", Map.of()));
  }
}
