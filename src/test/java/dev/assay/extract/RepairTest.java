package dev.assay.extract;

import static dev.assay.ExtractionError.Kind.CHECK_FAILED;
import static dev.assay.ExtractionError.Kind.INVALID_OUTPUT;
import static dev.assay.ExtractionError.Kind.NOT_FOUND;
import static dev.assay.ExtractionError.Kind.RULE_VIOLATED;
import static dev.assay.support.Part.BAD;
import static dev.assay.support.Part.GOOD;
import static dev.assay.support.Part.HINGE;
import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.json;
import static dev.assay.support.Results.lastMessage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.ExtractionException;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Issue;
import dev.assay.Verdict;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Message;
import dev.assay.provider.Mode;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class RepairTest {
  private final FakeProvider fake = FakeProvider.replying();
  private final Extractor<Part> parts = Extractor.of(Part.class).withProvider(fake);

  @Test
  void aRepairAppendsTheReplyUntouchedAndItsIssues() {
    fake.thenReply("Here: " + BAD).thenReply(GOOD);

    Extraction<Part> result = parts.extract("six hinges");

    Request first = fake.requests().get(0);
    Request second = fake.requests().get(1);
    assertThat(result.orElseThrow()).isEqualTo(HINGE);
    assertThat(result.trace().changedByRepair()).containsExactly("qty");
    assertThat(second.system()).isEqualTo(first.system());
    assertThat(second.messages())
        .extracting(Message::text)
        .startsWith(lastMessage(first), "Here: " + BAD)
        .hasSize(3);
    assertThat(lastMessage(second))
        .contains("- qty: must be greater than or equal to 1\n", "keep its values");
  }

  @Test
  void theSchemaIsShownOnlyWhenAStrictReplyBrokeIt() {
    fake.thenReply(GOOD).thenReply(BAD).thenReply(GOOD);

    parts
        .withCheck((part, input) -> Verdict.repair("name", "is not stocked"))
        .extract("six hinges");

    assertThat(lastMessage(fake.requests().get(1)))
        .contains("name: is not stocked")
        .doesNotContain("JSON Schema");
    assertThat(lastMessage(fake.requests().get(2))).contains(fake.requests().get(2).schema());
  }

  @Test
  void aFieldThatFailsEveryTimeGivesAHint() {
    fake.thenReply(BAD)
        .thenReply(json("{'name':'','qty':-1}"))
        .thenReply(json("{'name':'','qty':0}"));

    ExtractionError error = errorOf(parts.extract("no hinges"));

    assertThat(error.kind()).isEqualTo(INVALID_OUTPUT);
    assertThat(error.attemptCount()).isEqualTo(3);
    assertThat(error.retryable()).isFalse();
    assertThat(error.hint().orElseThrow()).startsWith("qty failed on every attempt");
    assertThat(error.message()).contains("the limit on attempts is 3", "name: must not be blank");
  }

  @Test
  void differentFailuresGiveNoHint() {
    fake.thenReply(BAD).thenReply(json("{'name':'','qty':1}"));

    assertThat(errorOf(parts.withMaxAttempts(2).extract("hinges")).hint()).isEmpty();
  }

  @Test
  void aConstructorsComplaintIsRepaired() {
    record Span(int from, int to) {
      Span {
        if (to < from) {
          throw new IllegalArgumentException("to must not be\nbefore from");
        }
      }
    }
    fake.thenReply(json("[{'from':2,'to':1}]")).thenReply(json("[{'from':1,'to':2}]"));

    assertThat(Extractor.listOf(Span.class).withProvider(fake).extract("1 to 2").orElseThrow())
        .containsExactly(new Span(1, 2));
    assertThat(lastMessage(fake.requests().get(1))).contains("- [0]: to must not be before from\n");
  }

  @Test
  void checksSeeTheInputAndAllOfThemRun() {
    fake.thenReply(GOOD);
    Input input = Input.of("six latches").withId("order-7").withContext("tenant A");

    Extraction<Part> result =
        parts
            .withCheck(
                (part, seen) ->
                    seen.text().contains(part.name())
                        ? Verdict.pass()
                        : Verdict.repair("name", "is not in " + seen.id().orElseThrow()))
            .withCheck(
                (part, seen) ->
                    Verdict.reject("qty", "is too many for " + seen.context().orElseThrow()))
            .extract(input);

    assertThat(errorOf(result).kind()).isEqualTo(RULE_VIOLATED);
    assertThat(errorOf(result).issues())
        .extracting(Issue::message)
        .containsExactly("name: is not in order-7", "qty: is too many for tenant A");
    assertThat(result.trace().input()).isSameAs(input);
  }

  @Test
  void aCheckThatThrowsEndsTheExtractionAndTheModelIsNotTold() {
    fake.thenReply(GOOD);
    IOException outage = new IOException("database is down");

    ExtractionError error =
        errorOf(
            parts
                .withCheck(
                    (part, input) -> {
                      throw outage;
                    })
                .extract("six hinges"));

    assertThat(error.kind()).isEqualTo(CHECK_FAILED);
    assertThat(error.cause()).containsSame(outage);
    assertThat(error.lastRawOutput()).contains(GOOD);
    assertThat(fake.requests()).hasSize(1);
  }

  @ParameterizedTest
  @EnumSource(Dialect.class)
  void theModelMayAbstainInEveryDialectAndMode(Dialect dialect) {
    for (Mode mode : Mode.values()) {
      fake.offering(Capabilities.of("fake", mode).withDialect(dialect));
      // The model answers just as the prompt tells it to.
      fake.then(
          request ->
              Reply.of(
                  request
                      .system()
                      .substring(request.system().lastIndexOf("answer {") + "answer ".length())));
      fake.thenReply(GOOD);

      ExtractionError error = errorOf(parts.withAbstention().extract("a recipe"));

      assertThat(error.kind()).as("%s", mode).isEqualTo(NOT_FOUND);
      assertThat(error.message()).endsWith("what it lacks");
      assertThat(parts.withAbstention().extract("six hinges").orElseThrow()).isEqualTo(HINGE);
    }
  }

  @Test
  void anAbstentionThatWasNotOfferedIsJustAWrongAnswer() {
    fake.thenReply(json("{'not_found':'no parts'}"));

    assertThat(errorOf(parts.withMaxAttempts(1).extract("a recipe")).kind())
        .isEqualTo(INVALID_OUTPUT);
  }

  @Test
  void runningOutOfScriptEscapes() {
    fake.thenReply(BAD);

    assertThatThrownBy(() -> parts.extract("six hinges"))
        .isInstanceOf(AssertionError.class)
        .hasMessageContainingAll("no reply for request 2", "qty: must be");
  }

  @Test
  void aFailureCanBeMappedDefaultedOrThrown() {
    fake.thenRefuse("No.").thenReply(GOOD);
    Extraction<Part> refused = parts.extract("six hinges");

    assertThat(refused.map(Part::name).orElseGet(error -> error.kind().name()))
        .isEqualTo("REFUSED");
    assertThat(refused.orElse(HINGE)).isEqualTo(HINGE);
    assertThat(refused.toOptional()).isEmpty();
    assertThatThrownBy(refused::orElseThrow)
        .isInstanceOfSatisfying(
            ExtractionException.class, e -> assertThat(e.error().lastRawOutput()).contains("No."));
    assertThat(parts.extract("six hinges").map(Part::qty).toOptional()).contains(6);
  }
}
