package dev.assay.extract;

import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.json;
import static dev.assay.support.Results.once;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Trace;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Usage;
import dev.assay.support.LogCapture;
import dev.assay.support.ModelServer;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PrivacyTest {
  private static final String REPLY =
      json("{'bins':{'SECRET key':'SECRET value'},'SECRET field':1}");

  record Stock(Map<String, Integer> bins) {}

  private final Extractor<Stock> stock = Extractor.of(Stock.class).withMaxAttempts(2);

  private Extraction<Stock> fail() {
    return stock
        .withProvider(FakeProvider.replying(REPLY, REPLY))
        .extract(Input.of("SECRET text").withId("doc\n7").withContext("SECRET context"));
  }

  @Test
  void aFailureLogsOneWarningWithoutContent() {
    try (var log = new LogCapture()) {
      fail();

      assertThat(log.warnings())
          .singleElement()
          .asString()
          .contains(
              "INVALID_OUTPUT",
              "Stock",
              "fake",
              "wrong_type at bins.*",
              "\"doc\\n7\"",
              "11 characters",
              "hash ")
          .doesNotContain("SECRET", "\n");
      assertThat(log.debug()).singleElement().asString().contains("SECRET text", "SECRET value");
    }
  }

  @Test
  void aSuccessLogsNoWarning() {
    try (var log = new LogCapture()) {
      once(stock, json("{'bins':{}}"));

      assertThat(log.warnings()).isEmpty();
    }
  }

  @Test
  void noToStringOrExceptionMessageHasContent() {
    Extraction<Stock> failure = fail();
    Extraction<Stock> success = once(stock, json("{'bins':{'SECRET':1}}"));
    Trace trace = failure.trace();

    assertThat(
            List.of(
                    success,
                    failure,
                    trace,
                    trace.input(),
                    trace.attempts(),
                    errorOf(failure).issues(),
                    errorOf(failure).hint(),
                    catchThrowable(failure::orElseThrow))
                .toString())
        .doesNotContain("SECRET");
    assertThat(errorOf(failure).message())
        .contains("bins[\"SECRET key\"]: expected a whole number");
  }

  @Test
  void aServersWordsStayOutOfTheWarningAndItsEchoOfTheKeyOutOfEverything() {
    String key = "sk-0123456789abcdefghij";
    try (var log = new LogCapture();
        var server =
            ModelServer.start(ModelServer.error(400, "Cannot take SECRET text with " + key))) {
      Extraction<Stock> result =
          stock.withProvider(server.provider().withApiKey(key)).extract("SECRET text");

      assertThat(log.warnings().toString() + catchThrowable(result::orElseThrow).getCause())
          .doesNotContain("SECRET");
      assertThat(errorOf(result).message() + log.debug())
          .contains("Cannot take SECRET text")
          .doesNotContain(key);
    }
  }

  @Test
  void everyFailedReplyCanBeInspected() {
    String prose = "No JSON today. ".repeat(334);
    Reply reply = Reply.of(prose).withUsage(Usage.of(10, 1_200));

    Extraction<Stock> result = stock.withProvider(request -> reply).extract("bin A has 3");

    assertThat(result.trace().attempts())
        .extracting(Attempt::rawOutput, Attempt::usage, attempt -> attempt.issues().get(0).code())
        .containsExactly(
            tuple(prose, reply.usage(), "no_json"), tuple(prose, reply.usage(), "no_json"));
    assertThatThrownBy(result::orElseThrow)
        .hasMessageContaining("no_json")
        .hasMessageNotContaining("No JSON today");
  }

  @Test
  void aRenderedTraceTellsTheStoryAndCannotDriveTheTerminal() {
    var fake =
        FakeProvider.replying()
            .thenFail(ProviderException.Kind.MODE_REJECTED)
            .thenReply("\u001B[2J" + Part.BAD)
            .thenReply(Part.GOOD);

    String rendered =
        Extractor.of(Part.class).withProvider(fake).extract("six hinges").trace().render();

    assertThat(rendered)
        .containsSubsequence(
            "Part from fake: 2 attempts",
            "stepped down from STRICT_SCHEMA to TOOL_CALL",
            "attempt 1",
            Part.BAD,
            "forgave: SURROUNDING_TEXT",
            "- qty: must be greater",
            "attempt 2",
            "changed by repair: qty")
        .doesNotContain("\u001B");
  }
}
