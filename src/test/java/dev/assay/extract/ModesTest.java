package dev.assay.extract;

import static dev.assay.provider.Mode.JSON_MODE;
import static dev.assay.provider.Mode.PROMPTED;
import static dev.assay.provider.Mode.STRICT_SCHEMA;
import static dev.assay.provider.Mode.TOOL_CALL;
import static dev.assay.provider.ProviderException.Kind.MODE_REJECTED;
import static dev.assay.support.Part.BAD;
import static dev.assay.support.Part.GOOD;
import static dev.assay.support.Results.errorOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Issue;
import dev.assay.StepDown;
import dev.assay.Trace;
import dev.assay.provider.Attachment;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Mode;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import dev.assay.provider.ToolCall;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import java.util.List;
import org.junit.jupiter.api.Test;

class ModesTest {
  private final FakeProvider fake = FakeProvider.replying();
  private final Extractor<Part> parts = Extractor.of(Part.class).withProvider(fake);

  private List<Mode> modesAsked() {
    return fake.requests().stream().map(Request::mode).toList();
  }

  @Test
  void aRejectionStepsDownAndSpendsNoAttempt() {
    fake.thenFail(MODE_REJECTED).thenFail(MODE_REJECTED).thenFail(MODE_REJECTED).thenReply(GOOD);

    Extraction<Part> result = parts.withMaxAttempts(1).extract("six hinges");

    assertThat(result.isSuccess()).isTrue();
    assertThat(modesAsked()).containsExactly(STRICT_SCHEMA, TOOL_CALL, JSON_MODE, PROMPTED);
    assertThat(result.trace().stepDowns())
        .extracting(StepDown::to)
        .containsExactly(TOOL_CALL, JSON_MODE, PROMPTED);
  }

  @Test
  void aStepIsRememberedForThatProviderAndSchemaAlone() {
    fake.thenFail(MODE_REJECTED).thenReply(GOOD).thenReply(GOOD).thenReply("[]");
    FakeProvider other = FakeProvider.replying(GOOD);

    parts.extract("six hinges");
    Trace again = Extractor.of(Part.class).withProvider(fake).extract("six hinges").trace();
    Extractor.listOf(Part.class).withProvider(fake).extract("no hinges");
    parts.withProvider(other).extract("six hinges");

    assertThat(modesAsked()).containsExactly(STRICT_SCHEMA, TOOL_CALL, TOOL_CALL, STRICT_SCHEMA);
    assertThat(again.stepDowns())
        .singleElement()
        .extracting(StepDown::reason)
        .asString()
        .contains("rejected it earlier");
    assertThat(other.requests().get(0).mode()).isEqualTo(STRICT_SCHEMA);
  }

  @Test
  void aStepIsNotRememberedUntilTheWeakerModeIsAccepted() {
    fake.thenFail(MODE_REJECTED).thenFail(ProviderException.Kind.REQUEST_REJECTED).thenReply(GOOD);

    parts.extract("a poisonous input");
    parts.extract("six hinges");

    assertThat(modesAsked()).containsExactly(STRICT_SCHEMA, TOOL_CALL, STRICT_SCHEMA);
  }

  @Test
  void aStepStartsANewConversation() {
    fake.thenReply(BAD).thenFail(MODE_REJECTED).thenReply(GOOD);

    parts.extract("six hinges");

    assertThat(fake.requests())
        .extracting(request -> request.messages().size())
        .containsExactly(1, 3, 1);
  }

  @Test
  void aPinnedModeNeverStepsDown() {
    fake.thenFail(MODE_REJECTED);

    assertThat(errorOf(parts.withMode(TOOL_CALL).extract("six hinges")).kind())
        .isEqualTo(ExtractionError.Kind.REQUEST_REJECTED);
    assertThat(modesAsked()).containsExactly(TOOL_CALL);
  }

  @Test
  void pinningAModeThatIsNotOfferedMakesNoCall() {
    fake.offering(PROMPTED);

    ExtractionError error = errorOf(parts.withMode(STRICT_SCHEMA).extract("six hinges"));

    assertThat(error.kind()).isEqualTo(ExtractionError.Kind.MISCONFIGURED);
    assertThat(error.message()).contains("offers [PROMPTED], not STRICT_SCHEMA");
  }

  @Test
  void textInPlaceOfAForcedToolIsRepairedInTheNextModeWithoutItsState() {
    fake.offering(TOOL_CALL, PROMPTED)
        .thenReply(Reply.of("Let me look.").withState("signed"))
        .thenReply(GOOD);

    Extraction<Part> result = parts.extract("six hinges");

    assertThat(result.trace().attempts())
        .extracting(Attempt::mode)
        .containsExactly(TOOL_CALL, PROMPTED);
    Reply replayed = fake.requests().get(1).messages().get(1).reply().orElseThrow();
    assertThat(replayed.text()).isEqualTo("Let me look.");
    assertThat(replayed.state()).isEmpty();
  }

  @Test
  void textInPlaceOfAToolThatWasOnlyOfferedIsRepairedInTheSameMode() {
    fake.offering(Capabilities.of("fake", TOOL_CALL, PROMPTED).withForcesTool(false))
        .thenReply(Reply.of("Let me look."))
        .thenReply(GOOD);

    parts.extract("six hinges");

    assertThat(modesAsked()).containsExactly(TOOL_CALL, TOOL_CALL);
  }

  @Test
  void toolCallsThatDisagreeAreAmbiguous() {
    fake.thenReply(
        Reply.of("").withToolCalls(List.of(ToolCall.of("a", GOOD), ToolCall.of("b", BAD))));

    assertThat(errorOf(parts.withMode(TOOL_CALL).withMaxAttempts(1).extract("six hinges")).issues())
        .extracting(Issue::code)
        .containsExactly("ambiguous");
  }

  @Test
  void aLambdaIsAPromptedProvider() {
    Extraction<Part> result =
        parts
            .withProvider(
                request ->
                    Reply.of(request.system().contains(parts.jsonSchema()) ? GOOD : "No schema."))
            .extract("six hinges");

    assertThat(result.trace().attempts()).extracting(Attempt::mode).containsExactly(PROMPTED);
  }

  @Test
  void anAttachmentReachesOnlyAModelThatTakesIt() {
    Attachment scan = Attachment.of("image/png", new byte[] {1});
    Input input = Input.of("").withAttachment(scan);

    assertThat(errorOf(parts.extract(input)).kind())
        .isEqualTo(ExtractionError.Kind.REQUEST_REJECTED);
    fake.offering(fake.capabilities().withMediaTypes("image/png")).thenReply(GOOD);
    assertThat(parts.extract(input).isSuccess()).isTrue();
    assertThat(fake.requests())
        .singleElement()
        .satisfies(
            request -> assertThat(request.messages().get(0).attachments()).containsExactly(scan));
  }
}
