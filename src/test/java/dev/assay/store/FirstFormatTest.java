package dev.assay.store;

import static dev.assay.support.Part.BAD;
import static dev.assay.support.Part.GOOD;
import static dev.assay.support.Part.HINGE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Attempt;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.provider.Attachment;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Mode;
import dev.assay.provider.StopReason;
import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A store of format version 1 must open, and its requests must keep their keys. */
class FirstFormatTest {
  private static final Path FILE = Path.of("src/compatibility/stored/replies-version-1.db");

  private static final Capabilities MODEL =
      Capabilities.of("model", Mode.TOOL_CALL)
          .withVendor("vendor")
          .withOptionsLabel("effort low")
          .withMediaTypes("image/png")
          .withPromptVersion(2);

  @Test
  void everyReplyIsStillAHit(@TempDir Path folder) throws IOException {
    try (ReplyStore store = ReplyStore.open(Files.copy(FILE, folder.resolve("replies.db")))) {
      Extraction<Part> result =
          Extractor.of(Part.class)
              .withProvider(FakeProvider.replying().offering(MODEL))
              .withConfidence()
              .withReplyStore(store)
              .extract(
                  Input.of("6 hinges, 蝶番")
                      .withAttachment(Attachment.of("image/png", new byte[] {1})));

      assertThat(result.orElseThrow()).isEqualTo(HINGE);
      assertThat(result.trace().attempts())
          .allMatch(Attempt::fromStore)
          .extracting(Attempt::rawOutput)
          .containsExactly("", BAD, GOOD);
      assertThat(result.trace().attempts().get(0).stopReason()).isEqualTo(StopReason.MALFORMED);
      assertThat(store.size()).isEqualTo(3);
    }
  }
}
