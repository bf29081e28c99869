package dev.assay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.assay.support.Part;
import dev.assay.testing.FakeProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SchemaVersionTest {
  private final FakeProvider fake = FakeProvider.replying(Part.GOOD, Part.GOOD);
  private final Extractor<Part> parts = Extractor.of(Part.class).withProvider(fake);

  @Test
  void labelsTheTraceAndChangesNothingElse() {
    Trace plain = parts.extract("six hinges").trace();
    Trace named =
        parts.withSchemaVersion("order-line", "3").withMaxAttempts(2).extract("six hinges").trace();

    assertThat(plain.schemaName()).isEqualTo("Part");
    assertThat(plain.schemaVersion()).isEmpty();
    assertThat(named.schemaName()).isEqualTo("order-line");
    assertThat(named.schemaVersion()).contains("3");
    assertThat(named.render()).startsWith("order-line version 3 from fake");
    assertThat(named.schemaFingerprint()).isEqualTo(plain.schemaFingerprint());
    assertThat(named.promptFingerprint()).isEqualTo(plain.promptFingerprint());
    assertThat(fake.requests().get(1).schemaName()).isEqualTo("Part");
    assertThat(fake.requests().get(1).system()).isEqualTo(fake.requests().get(0).system());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", " ", "1\n2", "1\u20282"})
  void rejectsWhatWouldSpoilALogLine(String label) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parts.withSchemaVersion(label, "1"))
        .withMessageStartingWith("name");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> parts.withSchemaVersion("part", label))
        .withMessageStartingWith("version");
  }
}
