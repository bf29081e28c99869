package dev.assay.types;

import static dev.assay.support.Results.accepted;
import static dev.assay.support.Results.errorOf;
import static dev.assay.support.Results.issuesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Issue;
import dev.assay.StreamEvent;
import dev.assay.TypeOptions;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.provider.Reply;
import dev.assay.support.Results;
import dev.assay.testing.FakeProvider;
import jakarta.validation.Validation;
import jakarta.validation.ValidatorFactory;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.Pattern;
import java.time.Duration;
import java.util.List;
import org.hibernate.validator.messageinterpolation.ParameterMessageInterpolator;
import org.junit.jupiter.api.Test;

class CostlyPatternsTest {
  private static final String WORDS = "([A-Za-z]+ ?){1,20}";
  private static final String NAME = "International Business Machines Corporation, Inc";
  private static final String TOO_COSTLY =
      "a string is too costly to match against /" + WORDS + "/";

  record Company(@Pattern(regexp = WORDS) String name) {}

  record Companies(List<@Pattern(regexp = WORDS) String> names) {}

  record Contact(@Email(regexp = WORDS) String name) {}

  record Remark(@Pattern(regexp = "(\\w|\\s)*") String text) {}

  @Test
  void anExpressionThatBacktracksWithoutEndIsAnIssueThatNamesIt() {
    String reply = "{'name':'" + NAME + "'}";

    assertThat(issuesOf(Extractor.of(Company.class), reply)).containsExactly(TOO_COSTLY);
    assertThat(
            issuesOf(Extractor.of(Contact.class), "{'name':'" + "a".repeat(60) + "@example.com'}"))
        .containsExactly(TOO_COSTLY);
    assertThat(accepted(Extractor.of(Company.class), "{'name':'Harbour Ltd'}").name())
        .isEqualTo("Harbour Ltd");
  }

  @Test
  void theUsersOwnValidatorFactoryIsBoundedToo() {
    try (ValidatorFactory factory =
        Validation.byDefaultProvider()
            .configure()
            .messageInterpolator(new ParameterMessageInterpolator())
            .buildValidatorFactory()) {
      Extractor<Company> companies =
          Extractor.of(Company.class, TypeOptions.defaults().withValidatorFactory(factory));

      assertThat(issuesOf(companies, "{'name':'" + NAME + "'}")).containsExactly(TOO_COSTLY);
    }
  }

  @Test
  void theFirstCostlyStringOfManyEndsTheCheckAlsoInAStream() {
    String reply = Results.json("{'names':[" + ("'" + NAME + "',").repeat(5_000) + "'Ltd']}");
    Extractor<Companies> extractor = Extractor.of(Companies.class).withMaxAttempts(1);
    FakeProvider model = FakeProvider.replying(reply, reply).offering(Mode.STRICT_SCHEMA);

    assertThat(errorOf(extractor.withProvider(model).extract("text")).issues())
        .extracting(Issue::code)
        .containsExactly("too_large");
    try (var stream = extractor.withProvider(model).stream("text")) {
      assertThat(stream).noneMatch(StreamEvent.Element.class::isInstance);
      assertThat(errorOf(stream.result()).issues())
          .extracting(Issue::code)
          .containsExactly("too_large");
    }
  }

  @Test
  void theDeadlineEndsAMatchThatHasStepsToSpare() {
    String reply = Results.json("{'name':'" + NAME.repeat(50_000) + "'}");

    Extraction<Company> result =
        Extractor.of(Company.class)
            .withProvider(request -> Reply.of(reply))
            .withTimeout(Duration.ofMillis(300))
            .extract("text");

    assertThat(errorOf(result).kind()).isEqualTo(ExtractionError.Kind.TIMEOUT);
  }

  @Test
  void anInterruptEndsAMatch() {
    Provider interrupting =
        request -> {
          Thread.currentThread().interrupt();
          return Reply.of(Results.json("{'name':'" + NAME + "'}"));
        };

    Extraction<Company> result =
        Extractor.of(Company.class).withProvider(interrupting).extract("text");

    assertThat(Thread.interrupted()).isTrue();
    assertThat(errorOf(result).kind()).isEqualTo(ExtractionError.Kind.CANCELLED);
  }

  @Test
  void anExpressionThatNeedsADeepStackStillGivesItsVerdict() {
    Extractor<Remark> remarks = Extractor.of(Remark.class);
    String text = "some words".repeat(2_000);

    assertThat(accepted(remarks, "{'text':'" + text + "'}").text()).isEqualTo(text);
    assertThat(issuesOf(remarks, "{'text':'" + text + "!'}"))
        .singleElement()
        .asString()
        .startsWith("text: must match");
    assertThat(issuesOf(remarks, "{'text':'" + text.repeat(100) + "'}"))
        .containsExactly("a string is too costly to match against /(\\w|\\s)*/");
  }
}
