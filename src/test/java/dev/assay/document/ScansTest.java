package dev.assay.document;

import static dev.assay.document.DocumentException.Kind.NOT_INSTALLED;
import static dev.assay.document.DocumentException.Kind.OCR_FAILED;
import static dev.assay.document.Samples.FAKE_OCR;
import static dev.assay.document.Samples.refusal;
import static dev.assay.support.Results.json;
import static dev.assay.support.Results.lastMessage;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.within;

import dev.assay.Box;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Span;
import dev.assay.provider.Attachment;
import dev.assay.provider.Reply;
import dev.assay.support.ModelServer;
import dev.assay.support.NeedsTesseract;
import dev.assay.testing.FakeProvider;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriter;
import javax.imageio.stream.ImageOutputStream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.rendering.PDFRenderer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Images: OCR, its slips and doubts, and vision models. */
class ScansTest {
  private static final byte[] PAGE = Samples.image("png", 1000, 100);

  record Name(String value) {}

  record Amount(BigDecimal value) {}

  record Day(LocalDate value) {}

  /** An OCR that reads these lines, with each character 10 pixels wide and 20 high. */
  private static DocumentOptions reading(double confidence, String text) {
    List<String> lines = text.lines().toList();
    return DocumentOptions.defaults()
        .withOcr(
            png ->
                IntStream.range(0, lines.size())
                    .mapToObj(
                        line ->
                            Pattern.compile("\\S+")
                                .matcher(lines.get(line))
                                .results()
                                .map(
                                    word ->
                                        Ocr.Word.of(
                                            word.group(),
                                            10 * word.start(),
                                            20 * line,
                                            10 * word.group().length(),
                                            20,
                                            confidence))
                                .toList())
                    .toList());
  }

  private static Input scanOf(String text) {
    return Documents.read(PAGE, reading(0.9, text));
  }

  private static <T> Extractor<T> answering(Class<T> type, String value) {
    String reply = "{'value':" + (type == Amount.class ? value : "'" + value + "'") + "}";
    return Extractor.of(type)
        .withProvider(FakeProvider.replying(json(reply)))
        .withMaxAttempts(1)
        .withGrounding()
        .withConfidence();
  }

  private static Map<String, Span> evidence(String type, String value, Input input) {
    Class<?> record =
        Map.of("name", Name.class, "amount", Amount.class, "day", Day.class).get(type);
    return answering(record, value).extract(input).trace().evidence();
  }

  @Test
  void aValueHasABoxForEachOfItsLines() {
    Input scan = scanOf("Sold by Harbour\nSupplies       12.50");

    assertThat(scan.text()).isEqualTo("Sold by Harbour\nSupplies\t12.50\n\f");
    assertThat(evidence("name", "Harbour Supplies", scan).get("value").boxes())
        .map(Box::toString)
        .containsExactly(
            "Box[page 1, 0.080, 0.000, 0.150, 0.200]", "Box[page 1, 0.000, 0.200, 0.080, 0.400]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name   | Harbour Supplies   | Harbcur Supplles
          name   | Harbour Supplies   | Harbur Suppliies
          name   | 56100 Kuala Lumpur | §6100 Kuala Lumpur
          name   | INV-20105          | INV-2O105
          amount | 105.00             | 1O5.0O
          day    | 2026-03-14         | 14/O3/2O26
          """)
  void aSlipIsAllowedForOnAScanAlone(String type, String value, String read) {
    Input scan = scanOf("Printed: " + read + " (copy)");

    assertThat(evidence(type, value, scan).get("value").text()).isEqualTo(read);
    assertThat(evidence(type, value, Input.of(scan.text()))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          name   | Harbour Supplies  | Harpcur Supplles
          name   | Acme              | Acne
          name   | INV-20105         | INV-20106
          name   | INV-20105         | INW-20105
          name   | 12 Harbour Street | 17 Harbour Street
          name   | 12 Harbour Street | 112 Harbour Street
          name   | 5500.00           | $500.00
          amount | 105.00            | 106.00
          amount | 55.00             | S5.00
          amount | 1.51              | 1.5l
          day    | 2026-03-14        | 15/O3/2O26
          """)
  void anotherValueIsNoSlip(String type, String value, String read) {
    assertThat(evidence(type, value, scanOf("Printed: " + read + " (copy)"))).isEmpty();
  }

  @Test
  void anAmountThatWasCutAtItsPointIsJoined() {
    assertThat(scanOf("Total RM20. 40\n1. 10 ropes").text())
        .startsWith("Total RM20.40\n1. 10 ropes");
  }

  @Test
  void theTypedTextBesideAScanIsAllowedNoSlips() {
    byte[] mail =
        Samples.mail(Samples.body("plain", "Harbcur Supplies"), Samples.attached("a.png", PAGE));

    assertThat(evidence("name", "Harbour Supplies", Documents.read(mail, FAKE_OCR))).isEmpty();
  }

  @Test
  void slipsAreAllowedForInPartsAndPassages() {
    Input scan =
        scanOf("Some line of no interest at all.\n".repeat(100) + "Value: Harbcur Supplies");
    Extractor<Name> names =
        Extractor.of(Name.class)
            .withGrounding()
            .withProvider(request -> Reply.of(json("{'value':'Harbour Supplies'}")));
    Extractor<List<String>> lists =
        Extractor.listOf(String.class)
            .withGrounding()
            .withProvider(
                request ->
                    Reply.of(
                        json(
                            lastMessage(request).contains("Harbcur")
                                ? "['Harbour Supplies']"
                                : "[]")));

    for (Extraction<?> result :
        List.of(
            names.withPassageBudget(1000).extract(scan),
            lists.withPartLength(1000).extract(scan))) {
      assertThat(result.trace().parts()).isNotEmpty();
      assertThat(result.trace().evidence().values())
          .map(Span::text)
          .containsExactly("Harbcur Supplies");
    }
  }

  @Test
  void confidenceFallsWithTheDoubtOfOcrAndWithASlip() {
    double sure = confidence(0.99, "Harbour Supplies");

    assertThat(confidence(0.4, "Harbour Supplies")).isLessThan(sure);
    assertThat(confidence(0.99, "Harbcur Supplies")).isLessThan(sure);
  }

  private static double confidence(double ofOcr, String read) {
    return answering(Name.class, "Harbour Supplies")
        .extract(Documents.read(PAGE, reading(ofOcr, read)))
        .trace()
        .confidence()
        .get("value");
  }

  @ParameterizedTest
  @ValueSource(strings = {"png", "jpeg", "tiff", "gif", "bmp"})
  void eachImageFormatIsRead(String format) {
    assertThat(Documents.read(Samples.image(format, 40, 20), FAKE_OCR).text())
        .startsWith("Scanned");
  }

  @Test
  void aPhotoIsSetUprightBeforeOcr() {
    byte[] jpeg = Samples.image("jpeg", 40, 20);
    String turnRight =
        "ffe10022457869660000" + "4d4d002a00000008" + "0001011200030000000100060000" + "00000000";
    int afterJfif = 20;
    byte[] photo =
        Samples.written(
            out -> {
              out.write(jpeg, 0, afterJfif);
              out.write(HexFormat.of().parseHex(turnRight));
              out.write(jpeg, afterJfif, jpeg.length - afterJfif);
            });
    List<BufferedImage> seen = new ArrayList<>();

    Documents.read(
        photo,
        DocumentOptions.defaults()
            .withOcr(
                png -> {
                  seen.add(Samples.decoded(png));
                  return List.of(List.of(Ocr.Word.of("a", 0, 0, 1, 1, 1)));
                }));

    assertThat(seen.get(0).getHeight()).isEqualTo(40);
    assertThat(seen.get(0).getRaster().getSample(15, 5, 0)).isLessThan(50);
    assertThat(seen.get(0).getRaster().getSample(5, 5, 0)).isGreaterThan(200);
  }

  @Test
  void eachPageOfATiffIsReadAndGoesToAVisionModelAsPng() {
    byte[] fax =
        Samples.written(
            out -> {
              ImageWriter writer = ImageIO.getImageWritersByFormatName("tiff").next();
              try (ImageOutputStream stream = ImageIO.createImageOutputStream(out)) {
                writer.setOutput(stream);
                writer.prepareWriteSequence(null);
                writer.writeToSequence(new IIOImage(Samples.picture(40, 20), null, null), null);
                writer.writeToSequence(new IIOImage(Samples.picture(30, 20), null, null), null);
                writer.endWriteSequence();
              }
            });

    Input input = Documents.read(fax, FAKE_OCR.withVision());

    assertThat(input.text()).isEqualTo("Scanned\n\fScanned\n\f");
    assertThat(input.attachments()).map(Attachment::mediaType).containsOnly("image/png");
    assertThat(input.attachments())
        .map(page -> Samples.decoded(page.bytes()).getWidth())
        .containsExactly(40, 30);
  }

  @Test
  void aVisionModelGetsTheFileAndItsTextStillGrounds() {
    Input scan = Documents.read(PAGE, reading(0.9, "Sold by Acme").withVision());

    try (ModelServer server =
        ModelServer.replying(json("{'value':'Zenith'}"), json("{'value':'Acme'}"))) {
      Extraction<Name> result =
          Extractor.of(Name.class).withProvider(server.provider()).withGrounding().extract(scan);

      assertThat(server.requests().get(0).body())
          .contains(Base64.getEncoder().encodeToString(PAGE), "Sold by Acme");
      assertThat(result.orElseThrow().value()).isEqualTo("Acme");
      assertThat(result.trace().evidence().get("value").boxes()).hasSize(1);
    }
  }

  @Test
  void theFilesOfAMailGoToAVisionModelOnceAndOnlyOnRequest() {
    byte[] pdf = Samples.pdf("One", "Two");
    byte[] mail = Samples.mail(Samples.attached("a", pdf), Samples.attached("b", PAGE));

    assertThat(Documents.read(mail, FAKE_OCR).attachments()).isEmpty();
    assertThat(Documents.read(mail, FAKE_OCR.withVision()).attachments())
        .containsExactly(Attachment.of("application/pdf", pdf), Attachment.of("image/png", PAGE));
  }

  @Test
  void anAttachmentIsMadeFromAPathByItsContent(@TempDir Path folder) throws IOException {
    Path notes = Files.writeString(folder.resolve("notes.png"), "Notes");

    assertThat(Attachment.of(Files.write(folder.resolve("a.jpg"), PAGE)))
        .isEqualTo(Attachment.of("image/png", PAGE));
    assertThatIOException()
        .isThrownBy(() -> Attachment.of(notes))
        .withMessageContaining("notes.png is not a PDF");
  }

  @Test
  void anOcrThatFailsNamesThePage() {
    Ocr failing =
        png -> {
          throw new IOException("no quota");
        };

    assertThat(refusal(OCR_FAILED, PAGE, FAKE_OCR.withOcr(failing))).contains("page 1", "no quota");
  }

  @Test
  void withoutTesseractOrItsLanguageTheErrorSaysWhatToInstall() {
    assertThat(
            refusal(
                NOT_INSTALLED, PAGE, DocumentOptions.defaults().withOcrLanguages("eng", "none")))
        .startsWith("Page 1 is an image, and needs OCR: install ");
  }

  @Test
  @NeedsTesseract
  void tesseractFindsAValueWhereThePdfPrintedIt() throws IOException {
    byte[] pdf = Samples.pdf("Harbour Supplies, total 1,234.50");
    byte[] scan;
    try (PDDocument document = Loader.loadPDF(pdf)) {
      BufferedImage page = new PDFRenderer(document).renderImageWithDPI(0, 200);
      scan = Samples.written(out -> ImageIO.write(page, "jpeg", out));
    }

    Box printed = evidence("amount", "1234.5", Documents.read(pdf)).get("value").boxes().get(0);
    Box scanned = evidence("amount", "1234.5", Documents.read(scan)).get("value").boxes().get(0);

    assertThat(scanned.left()).isCloseTo(printed.left(), within(0.01));
    assertThat(scanned.bottom()).isCloseTo(printed.bottom(), within(0.01));
  }
}
