package dev.assay.document;

import static dev.assay.document.DocumentException.Kind.DAMAGED;
import static dev.assay.document.DocumentException.Kind.EMPTY;
import static dev.assay.document.DocumentException.Kind.ENCRYPTED;
import static dev.assay.document.DocumentException.Kind.INTERRUPTED;
import static dev.assay.document.DocumentException.Kind.TIMEOUT;
import static dev.assay.document.DocumentException.Kind.TOO_LARGE;
import static dev.assay.document.DocumentException.Kind.UNSUPPORTED;
import static dev.assay.document.Samples.FAKE_OCR;
import static dev.assay.document.Samples.attached;
import static dev.assay.document.Samples.body;
import static dev.assay.document.Samples.mail;
import static dev.assay.document.Samples.refusal;
import static dev.assay.document.Samples.utf8;
import static dev.assay.support.Results.errorOf;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.ExtractionRun;
import dev.assay.Extractor;
import dev.assay.support.ModelServer;
import dev.assay.testing.FakeProvider;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class BadFilesTest {
  private static final int ROUNDS = Integer.getInteger("assay.fuzz", 15);

  static Stream<Named<byte[]>> files() {
    return Stream.of(
        Named.of("docx", Samples.word()),
        Named.of("xlsx", Samples.excel(new XSSFWorkbook())),
        Named.of("xls", Samples.excel(new HSSFWorkbook())),
        Named.of("rtf", utf8(Samples.RTF)),
        Named.of("png", Samples.image("png", 200, 200)),
        Named.of("jpeg", Samples.image("jpeg", 200, 200)),
        Named.of("tiff", Samples.image("tiff", 50, 50)),
        Named.of(
            "eml",
            mail(
                body("html", "<table><tr><td>Müller<td colspan=2><pre>1</pre></table>".repeat(5)),
                attached("a.rtf", utf8(Samples.RTF)))));
  }

  @ParameterizedTest
  @MethodSource("files")
  void aFileThatIsCutShortIsDamaged(byte[] file) {
    assertThat(refusal(DAMAGED, Arrays.copyOf(file, file.length * 2 / 3), FAKE_OCR))
        .containsAnyOf("damaged", "cut short")
        .doesNotContain("Exception");
  }

  @ParameterizedTest
  @MethodSource("files")
  void aFileWithRandomBytesChangedIsReadOrRefusedForItsOwnFault(byte[] file) {
    Random random = new Random(file.length);
    DocumentOptions options = FAKE_OCR.withMaxPixels(1_000_000).withTimeout(Duration.ofMinutes(1));
    for (int round = 0; round < ROUNDS; round++) {
      byte[] changed = file.clone();
      for (int left = random.nextInt(4); left >= 0; left--) {
        changed[random.nextInt(file.length)] = (byte) random.nextInt();
      }
      try {
        assertThat(Documents.read(changed, options).text()).isNotBlank();
      } catch (DocumentException e) {
        assertThat(e.kind())
            .as("round %d: %s", round, e)
            .isIn(DAMAGED, UNSUPPORTED, EMPTY, ENCRYPTED, TOO_LARGE);
      }
    }
  }

  @Test
  void emptyUnknownAndEncryptedFilesAreToldApart() {
    byte[] noise = new byte[4000];
    new Random(1).nextBytes(noise);
    byte[] zip =
        Samples.written(
            out -> {
              try (ZipOutputStream archive = new ZipOutputStream(out)) {
                archive.putNextEntry(new ZipEntry("a.txt"));
              }
            });
    byte[] secret =
        utf8("MIME-Version: 1.0\n" + Samples.multipart("encrypted", body("plain", "x")));

    assertThat(refusal(EMPTY, new byte[0], FAKE_OCR)).isEqualTo("The file is empty");
    assertThat(refusal(EMPTY, utf8("\uFEFF \r\n"), FAKE_OCR)).isEqualTo("The file has no text");
    assertThat(refusal(UNSUPPORTED, noise, FAKE_OCR)).startsWith("The file's format is unknown");
    assertThat(refusal(UNSUPPORTED, "Total: 5".getBytes(UTF_16LE), FAKE_OCR)).endsWith("as UTF-8");
    assertThat(refusal(UNSUPPORTED, zip, FAKE_OCR)).contains("application/zip");
    assertThat(refusal(ENCRYPTED, secret, FAKE_OCR)).contains("e-mail is encrypted");
  }

  @Test
  void aPathThatIsNoFileIsNamed(@TempDir Path folder) {
    assertThatThrownBy(() -> Documents.read(folder.resolve("a.pdf")))
        .hasMessageEndingWith("a.pdf does not exist");
    assertThatThrownBy(() -> Documents.read(folder)).hasMessageContaining("readAll");
    assertThatThrownBy(() -> Documents.readAll(folder.resolve("in")))
        .hasMessageEndingWith("in does not exist");
  }

  @Test
  void eachLimitNamesItsSettingAndCoversAttachments() {
    byte[] mail =
        mail(
            attached("a.docx", Samples.word()),
            attached("b.pdf", Samples.pdf("One")),
            attached("c.png", Samples.image("png", 100, 100)));
    Map<String, DocumentOptions> tight =
        Map.of(
            "withMaxBytes", FAKE_OCR.withMaxBytes(mail.length - 1),
            "withMaxUnpackedBytes", FAKE_OCR.withMaxUnpackedBytes(1000),
            "withMaxCharacters", FAKE_OCR.withMaxCharacters(100),
            "withMaxPages", FAKE_OCR.withMaxPages(1),
            "withMaxPixels", FAKE_OCR.withMaxPixels(9_999));

    tight.forEach(
        (setting, options) -> assertThat(refusal(TOO_LARGE, mail, options)).endsWith(setting));
    assertThat(
            Documents.read(
                    mail, FAKE_OCR.withMaxBytes(mail.length).withMaxPages(2).withMaxPixels(10_000))
                .text())
        .contains("Müller", "One", "Scanned");
  }

  @Test
  void nestingHasALimit() {
    byte[] mail = utf8("Total: 5");
    String parts = body("plain", "Total: 5");
    for (int depth = 0; depth < 10; depth++) {
      mail = mail(attached("inner.eml", mail));
    }
    for (int depth = 0; depth < 70; depth++) {
      parts = Samples.multipart("mixed", parts);
    }
    String[] many = Collections.nCopies(1001, body("plain", "x")).toArray(String[]::new);

    assertThat(Documents.read(mail).text()).endsWith("Total: 5\n");
    assertThat(refusal(TOO_LARGE, mail(attached("a", mail)), FAKE_OCR)).contains("10 deep");
    assertThat(refusal(TOO_LARGE, mail(parts), FAKE_OCR)).contains("64 deep");
    assertThat(refusal(TOO_LARGE, mail(many), FAKE_OCR)).contains("1000 parts");
    assertThat(Documents.read(utf8("<html>" + "<div>".repeat(20_000) + "Deep")).text())
        .isEqualTo("Deep\n");
  }

  @Test
  void theTimeLimitHoldsThoughTheOcrNeverReturns() {
    Semaphore ended = new Semaphore(0);
    Ocr stuck =
        png -> {
          ended.acquireUninterruptibly();
          return List.of();
        };
    DocumentOptions options = FAKE_OCR.withOcr(stuck).withTimeout(Duration.ofMillis(200));

    try {
      assertThat(refusal(TIMEOUT, Samples.image("png", 9, 9), options)).endsWith("withTimeout");
    } finally {
      ended.release();
    }
  }

  @Test
  void anInterruptEndsTheReadingAndIsKept() {
    Thread caller = Thread.currentThread();
    Ocr interrupting =
        png -> {
          caller.interrupt();
          try {
            new Semaphore(0).acquire();
          } catch (InterruptedException e) {
            throw new IOException(e);
          }
          return List.of();
        };

    refusal(INTERRUPTED, Samples.image("png", 9, 9), FAKE_OCR.withOcr(interrupting));

    assertThat(Thread.interrupted()).isTrue();
  }

  @Test
  void nothingThatAFileRefersToIsFetched(@TempDir Path folder) throws IOException {
    Path local = Files.writeString(folder.resolve("local.txt"), "Private");
    try (ModelServer server = ModelServer.replying()) {
      String html =
          "<html><link rel=stylesheet href=URL><img src=URL><iframe src=URL></iframe>Total"
              .replace("URL", server.url());
      String entities =
          "<!DOCTYPE d [<!ENTITY a SYSTEM '%s'><!ENTITY b SYSTEM '%s'>]><w:document"
              .formatted(server.url(), local.toUri());
      byte[] word =
          Samples.edited(
              Samples.word(),
              "word/document.xml",
              xml -> xml.replace("<w:document", entities).replace("Rope", "&a;&b;"));

      String text = Documents.read(mail(body("html", html), attached("a.docx", word))).text();

      assertThat(text).contains("Total", "a.docx").doesNotContain("Private");
      assertThat(server.requests()).isEmpty();
    }
  }

  @Test
  void inAFolderEachBadFileFailsAloneAndCostsNoCall(@TempDir Path folder) throws IOException {
    for (int i = 0; i < 30; i++) {
      Files.writeString(folder.resolve("a" + i + ".pdf"), "%PDF-1.7 and no more");
    }
    Files.writeString(folder.resolve(".DS_Store"), "x");
    Files.writeString(folder.resolve("~$order.docx"), "x");
    Files.writeString(Files.createDirectory(folder.resolve("march")).resolve("b.txt"), "5");
    FakeProvider model = FakeProvider.replying("[5]");
    Map<String, Extraction<?>> results = new TreeMap<>();

    try (ExtractionRun<?> run =
        Extractor.listOf(Integer.class).withProvider(model).extractAll(Documents.readAll(folder))) {
      run.forEach(result -> results.put(result.trace().input().id().orElseThrow(), result));
    }

    assertThat(results.remove("march/b.txt").orElseThrow()).isEqualTo(List.of(5));
    assertThat(model.requests()).hasSize(1);
    assertThat(results.values())
        .hasSize(30)
        .allSatisfy(
            result -> {
              ExtractionError error = errorOf(result);
              assertThat(error.kind()).isEqualTo(ExtractionError.Kind.UNREADABLE_INPUT);
              assertThat(error.message()).contains("damaged");
              assertThat(error.cause()).containsInstanceOf(DocumentException.class);
            });
  }
}
