package dev.assay.pdf;

import static dev.assay.document.DocumentException.Kind.DAMAGED;
import static dev.assay.document.DocumentException.Kind.EMPTY;
import static dev.assay.document.DocumentException.Kind.ENCRYPTED;
import static dev.assay.document.DocumentException.Kind.TIMEOUT;
import static dev.assay.document.DocumentException.Kind.TOO_LARGE;
import static dev.assay.document.DocumentException.Kind.UNSUPPORTED;
import static dev.assay.support.SamplePdf.SCAN;
import static dev.assay.support.SamplePdf.text;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.document.DocumentException;
import dev.assay.document.DocumentException.Kind;
import dev.assay.document.DocumentOptions;
import dev.assay.document.Documents;
import dev.assay.support.SamplePdf;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.pdfbox.pdfwriter.compress.CompressParameters;
import org.apache.pdfbox.pdmodel.encryption.AccessPermission;
import org.apache.pdfbox.pdmodel.encryption.StandardProtectionPolicy;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadPdfsTest {
  private static final DocumentOptions DEFAULTS = DocumentOptions.defaults();
  private static final String PAGE = text(60, 100, "Total 40.00");
  private static final int ROUNDS = Integer.getInteger("assay.fuzz", 150);

  static void assertFails(byte[] pdf, DocumentOptions options, Kind kind, String words) {
    assertThatThrownBy(() -> Documents.read(pdf, options))
        .isInstanceOfSatisfying(
            DocumentException.class, e -> assertThat(e.kind()).as(e.getMessage()).isEqualTo(kind))
        .hasMessageContaining(words);
  }

  private static byte[] encrypted(String password, int bits) throws IOException {
    SamplePdf pdf = new SamplePdf();
    pdf.addPage(PAGE);
    var policy = new StandardProtectionPolicy("owner", password, new AccessPermission());
    policy.setEncryptionKeyLength(bits);
    pdf.document.protect(policy);
    return pdf.bytes();
  }

  /** Two pages whose objects are plain to see, and so to damage. */
  private static byte[] withoutObjectStreams() throws IOException {
    SamplePdf pdf = new SamplePdf();
    pdf.addPage(PAGE);
    pdf.addPage(PAGE);
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var document = pdf.document) {
      document.save(bytes, CompressParameters.NO_COMPRESSION);
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @ValueSource(ints = {40, 128, 256})
  void anEncryptedPdfOpensWithItsPassword(int bits) throws IOException {
    byte[] pdf = encrypted("sésame", bits);

    assertFails(pdf, DEFAULTS, ENCRYPTED, "needs a password");
    assertFails(pdf, DEFAULTS.withPassword("other"), ENCRYPTED, "password is wrong");
    assertThat(Documents.read(pdf, DEFAULTS.withPassword("sésame")).text()).contains("40.00");
    assertThat(Documents.read(pdf, DEFAULTS.withPassword("owner")).text()).contains("40.00");
  }

  @Test
  void aPdfThatNeedsNoPasswordOpensWhenOneIsGivenForOthers() throws IOException {
    for (byte[] pdf : List.of(SamplePdf.of(PAGE), encrypted("", 128))) {
      assertThat(Documents.read(pdf).text()).contains("40.00");
      assertThat(Documents.read(pdf, DEFAULTS.withPassword("other")).text()).contains("40.00");
    }
  }

  @Test
  void aPdfWithoutPagesOrTextIsEmpty() throws IOException {
    assertFails(SamplePdf.of(), DEFAULTS, EMPTY, "no text");
    assertFails(SamplePdf.of("", "50 50 m 550 50 l S"), DEFAULTS, EMPTY, "no text");
  }

  @Test
  void aPdfThatIsCutShortIsWholeOrDamagedButNeverPartial() throws IOException {
    for (byte[] pdf : List.of(withoutObjectStreams(), SamplePdf.of(PAGE, PAGE))) {
      for (int length = 9; length < pdf.length; length += 7) {
        try {
          assertThat(Documents.read(Arrays.copyOf(pdf, length)).text())
              .as("cut at %d", length)
              .isEqualTo("Total 40.00\n\f".repeat(2));
        } catch (DocumentException e) {
          assertThat(e.kind()).as("cut at %d: %s", length, e).isEqualTo(DAMAGED);
        }
      }
    }
  }

  private static byte[] cutAfterLast(String word, byte[] pdf) {
    return Arrays.copyOf(pdf, new String(pdf, ISO_8859_1).lastIndexOf(word) + word.length());
  }

  @Test
  void aPdfThatLostOnlyItsIndexIsReadUnlessItIsEncrypted() throws IOException {
    for (byte[] pdf :
        List.of(
            cutAfterLast("65535 f", withoutObjectStreams()),
            cutAfterLast("/XRef", SamplePdf.of(PAGE, PAGE)))) {
      assertThat(Documents.read(pdf).text()).isEqualTo("Total 40.00\n\f".repeat(2));
    }
    assertFails(cutAfterLast("/XRef", encrypted("", 128)), DEFAULTS, DAMAGED, "cut short");
  }

  @Test
  void aPdfThatIsCutInALaterRevisionIsNotReadAsTheEarlierOne() throws IOException {
    String first = new String(withoutObjectStreams(), ISO_8859_1);

    for (String revision : List.of("4 0 obj\n<< /Length", "4 0 obj\n<< >>\nendobj\nxref\n0 1")) {
      assertFails((first + revision).getBytes(ISO_8859_1), DEFAULTS, DAMAGED, "cut short");
    }
  }

  @Test
  void damageIsToldWithoutTheNameOfAClass() {
    assertFails(
        "%PDF-1.7\n%%EOF".getBytes(ISO_8859_1), DEFAULTS, DAMAGED, "is damaged: Missing root");
  }

  @Test
  void aPageWhoseContentCannotBeUnpackedIsNamed() throws IOException {
    byte[] pdf = withoutObjectStreams();
    int start = new String(pdf, ISO_8859_1).lastIndexOf(">>\nstream") + ">>\nstream\r\n".length();
    Arrays.fill(pdf, start + 2, start + 20, (byte) 0xFF);

    assertFails(pdf, DEFAULTS, DAMAGED, "Page 2");
  }

  @Test
  void aDynamicFormSaysWhatItIs() throws IOException {
    SamplePdf pdf = new SamplePdf();
    pdf.addPage(text(60, 100, "Please wait..."));
    pdf.document.getDocumentCatalog().getCOSObject().setBoolean("NeedsRendering", true);

    assertFails(pdf.bytes(), DEFAULTS, UNSUPPORTED, "XFA");
  }

  @Test
  void eachLimitNamesItsSetting() throws IOException {
    byte[] pdf = SamplePdf.of(PAGE, PAGE + " ".repeat(100_000));

    assertFails(pdf, DEFAULTS.withMaxPages(1), TOO_LARGE, "withMaxPages");
    assertFails(pdf, DEFAULTS.withMaxCharacters(15), TOO_LARGE, "withMaxCharacters");
    assertFails(pdf, DEFAULTS.withMaxUnpackedBytes(50_000), TOO_LARGE, "withMaxUnpackedBytes");
    assertFails(pdf, DEFAULTS.withTimeout(Duration.ofNanos(1)), TIMEOUT, "withTimeout");
    assertFails(
        SamplePdf.of(SCAN.replace("/W 2 /H 2", "/W 90000 /H 90000")),
        DEFAULTS,
        TOO_LARGE,
        "withMaxPixels");
  }

  @Test
  void changedBytesGiveTextOrAnErrorOfTheirOwn() throws IOException {
    byte[] whole = withoutObjectStreams();
    for (int seed = 0; seed < ROUNDS; seed++) {
      Random random = new Random(seed);
      byte[] pdf = whole.clone();
      for (int changes = random.nextInt(1, 6); changes > 0; changes--) {
        pdf[random.nextInt(9, pdf.length)] = whole[random.nextInt(whole.length)];
      }
      try {
        assertThat(Documents.read(pdf).text()).isNotBlank();
      } catch (DocumentException e) {
        assertThat(e.kind()).as("seed %d: %s", seed, e).isIn(DAMAGED, EMPTY, TOO_LARGE);
      }
    }
  }

  @Test
  void noCharacterIsLostWhereverTextIsDrawn() throws IOException {
    String[] texts = {"Total:", "40.00", "20457 Hamburg", "7", "and so it goes on and on", "Rope"};
    String[] turns = {"1 0 0 1", "1 0 0 1", "1 0 0 1", "0 1 -1 0", "0.8 0.6 -0.6 0.8", "-1 0 0 1"};
    for (int seed = 0; seed < ROUNDS; seed++) {
      Random random = new Random(seed);
      StringBuilder content = new StringBuilder();
      StringBuilder drawn = new StringBuilder();
      // No two start at the same place, where the second would be a copy.
      for (int place : random.ints(0, 200).distinct().limit(random.nextInt(1, 80)).toArray()) {
        String text = texts[random.nextInt(texts.length)];
        drawn.append(text);
        content.append(
            "BT /F %s Tf %s %s %s Tm (%s) Tj ET\n"
                .formatted(
                    random.nextInt(8) == 0 ? 16 : 8,
                    turns[random.nextInt(turns.length)],
                    200 + 47 * (place % 5),
                    250 + 5 * (place / 5),
                    text));
      }

      assertThat(sorted(Documents.read(SamplePdf.of(content.toString())).text()))
          .as("seed %d", seed)
          .isEqualTo(sorted(drawn.toString()));
    }
  }

  private static List<String> sorted(String text) {
    return Stream.of(text.replaceAll("\\s", "").split("")).sorted().toList();
  }
}
