package dev.assay.testing;

import static dev.assay.support.Results.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Extractor;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import dev.assay.provider.Provider;
import dev.assay.support.Part;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each recording is edited to hold what another release might have chosen to ask. */
class OlderRecordingTest {
  @TempDir Path folder;

  record Deal(String law) {}

  private Provider recorder(Dialect dialect, String... replies) throws IOException {
    FakeProvider model =
        FakeProvider.replying()
            .offering(Capabilities.of("m", Mode.STRICT_SCHEMA).withDialect(dialect));
    List.of(replies).forEach(reply -> model.thenReply(json(reply)));
    return Recording.record(model, folder.resolve("recording.json"));
  }

  private Provider replay(String today, String then) throws IOException {
    Path file = folder.resolve("recording.json");
    assertThat(Files.readString(file)).contains(today);
    return Recording.replay(Files.writeString(file, Files.readString(file).replace(today, then)));
  }

  private static void assertNotRecorded(Extractor<?> extractor, String text) {
    assertThatThrownBy(() -> extractor.extract(text))
        .hasMessageStartingWith("This request is not in");
  }

  @Test
  void aNarrowedQuestionMayHaveHadOtherCandidates() throws IOException {
    String text = "Name: hinge\nQty: 6\nBox: 4711";
    Extractor<Part> grounded = Extractor.of(Part.class).withGrounding();
    grounded
        .withProvider(recorder(Dialect.OPENAI, "{'name':'hinge','qty':7}", "{'qty':6}"))
        .extract(text);

    Extractor<Part> replaying = grounded.withProvider(replay("4711,", "47,11,"));

    assertThat(replaying.extract(text).orElseThrow()).isEqualTo(Part.HINGE);
    assertNotRecorded(replaying, text + " too");
    assertNotRecorded(replaying.withInstructions("Be brief."), text);
  }

  @Test
  void aConflictMayHaveHadOtherPassagesAndEachInputKeepsItsOwnAnswer() throws IOException {
    String gap = "\n\n" + "z".repeat(170) + "\n\n";
    String first = "Ohio governs." + gap + "Utah is where it ships.";
    String second = "Ohio was planned." + gap + "Utah applies instead.";
    String ohio = "{'law':'Ohio'}";
    String utah = "{'law':'Utah'}";
    Extractor<Deal> inParts =
        Extractor.of(Deal.class).withPartLength(200).withMaxConcurrentParts(1);
    Extractor<Deal> recording =
        inParts.withProvider(recorder(Dialect.OPENAI, ohio, utah, ohio, ohio, utah, utah));
    List.of(first, second).forEach(recording::extract);

    Extractor<Deal> replaying = inParts.withProvider(replay("was read as", "may be"));

    assertThat(replaying.extract(first).orElseThrow().law()).isEqualTo("Ohio");
    assertThat(replaying.extract(second).orElseThrow().law()).isEqualTo("Utah");
    assertNotRecorded(replaying, first.replace("ships", "lands"));
  }

  @Test
  void anOptionalPropertyMayHaveComeFirstOnAnthropicAlone() throws IOException {
    String a = "'a':{'type':'string'}";
    String b = "'b':{'type':'string'}";
    Extractor<Object> pair =
        Extractor.ofSchema(
            json("{'type':'object','properties':{" + a + "," + b + "},'required':['a']}"));
    String today = (a + "," + b).replace("'", "\\\"");
    String then = (b + "," + a).replace("'", "\\\"");

    pair.withProvider(recorder(Dialect.ANTHROPIC, "{'a':'x'}")).extract("x");
    assertThat(pair.withProvider(replay(today, then)).extract("x").isSuccess()).isTrue();

    pair.withProvider(recorder(Dialect.LOCAL, "{'a':'x'}")).extract("x");
    assertNotRecorded(pair.withProvider(replay(today, then)), "x");
  }
}
