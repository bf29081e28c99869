package dev.assay.document;

import static dev.assay.document.Samples.FAKE_OCR;
import static dev.assay.document.Samples.attached;
import static dev.assay.document.Samples.body;
import static dev.assay.document.Samples.mail;
import static dev.assay.document.Samples.multipart;
import static dev.assay.document.Samples.utf8;
import static dev.assay.support.Results.json;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.Box;
import dev.assay.Extractor;
import dev.assay.Input;
import dev.assay.Issue;
import dev.assay.Span;
import dev.assay.Trace;
import dev.assay.testing.FakeProvider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import org.apache.poi.poifs.filesystem.DirectoryEntry;
import org.apache.poi.poifs.filesystem.POIFSFileSystem;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.Test;

class MailTest {
  private static final String HEADERS = "From: ann@example.com\nSubject: Rechnung für März\n\n";

  record Order(String buyer, String vendor, BigDecimal total) {}

  private static Trace traceOf(byte[] mail) {
    return Extractor.of(Order.class)
        .withProvider(
            FakeProvider.replying(json("{'buyer':'Ann Lee','vendor':'Acme','total':1234.5}")))
        .withGrounding()
        .extract(Documents.read(mail))
        .trace();
  }

  @Test
  void evidenceNamesTheAttachmentAndTheSheet() {
    Map<String, Span> evidence =
        traceOf(
                mail(
                    body("plain", "Regards, Ann Lee"),
                    attached("terms.pdf", Samples.pdf("Terms")),
                    attached("bill.pdf", Samples.pdf("Cover", "Sold by Acme")),
                    attached("order.xlsx", Samples.excel(new XSSFWorkbook()))))
            .evidence();

    assertThat(evidence.get("buyer").source()).isEmpty();
    assertThat(evidence.get("buyer").boxes()).isEmpty();
    assertThat(evidence.get("vendor").source()).contains("bill.pdf");
    assertThat(evidence.get("vendor").boxes()).extracting(Box::page).containsExactly(2);
    assertThat(evidence.get("total").source()).contains("order.xlsx/Totals");
  }

  @Test
  void forwardedMailAndAttachmentsOfOneNameAreToldApart() {
    String forwarded =
        "Content-Type: message/rfc822\n\n"
            + new String(mail(attached("a.txt", utf8("1234.50"))), UTF_8);

    Map<String, Span> evidence =
        traceOf(
                mail(
                    attached("a.txt", utf8("Ann Lee")), attached("a.txt", utf8("Acme")), forwarded))
            .evidence();

    assertThat(evidence.values())
        .extracting(span -> span.source().orElseThrow())
        .containsExactly("a.txt", "a.txt (2)", "Rechnung für März/a.txt");
  }

  @Test
  void aBadAttachmentIsFlaggedAndTheRestIsRead() {
    Trace trace =
        traceOf(
            mail(
                attached("bill.pdf", utf8("%PDF-1.7 and no more")),
                body("plain", "Ann Lee owes Acme 1234.50")));

    assertThat(trace.evidence().get("total").source()).isEmpty();
    assertThat(trace.needsReview()).extracting(Issue::code).containsExactly("attachment_not_read");
    assertThat(trace.needsReview().get(0).message()).contains("bill.pdf", "damaged");
  }

  @Test
  void aBodyThatComesTwiceIsReadOnceUnlessTheTwoDiffer() {
    String plain = body("plain", "Total: 12.50");

    assertThat(
            Documents.read(
                    mail(multipart("alternative", plain, body("html", "<p>Total: <b>12.50"))))
                .text())
        .isEqualTo(HEADERS + "Total: 12.50\n");
    assertThat(
            Documents.read(mail(multipart("alternative", plain, body("html", "<p>View online"))))
                .text())
        .contains("View online", "Total: 12.50");
  }

  @Test
  void aBodyIsReadInItsDeclaredCharsetAndMayBeEmpty() {
    String polish = "Content-Type: text/plain; charset=ISO-8859-2\n\nŁódź";
    String mail = new String(mail(body("html", ""), polish), UTF_8);

    assertThat(Documents.read(mail.getBytes(Charset.forName("ISO-8859-2"))).text())
        .isEqualTo(HEADERS + "Łódź\n");
  }

  @Test
  void aBodyThatClaimsToBeAsciiNeedNotBe() {
    byte[] mail = mail("Content-Type: text/plain; charset=us-ascii\n\nMüller");

    assertThat(Documents.read(mail).text()).isEqualTo(HEADERS + "Müller\n");
  }

  @Test
  void mailThatAnEditorSavedReadsTheSame() {
    String mail = new String(mail(body("plain", "Total: 12.50")), UTF_8);

    for (String lineEnd : List.of("\r\n", "\r", "\r\r\n")) {
      assertThat(Documents.read(utf8("\uFEFF\n" + mail.replace("\n", lineEnd))).text())
          .isEqualTo(HEADERS + "Total: 12.50\n");
    }
  }

  @Test
  void aCharsetThatNobodyKnowsDoesNotFailTheMail() {
    byte[] mail = mail("Content-Type: text/plain; charset=unknown-8bit\n\nTotal: 12.50");

    assertThat(Documents.read(mail).text()).isEqualTo(HEADERS + "Total: 12.50\n");
  }

  @Test
  void aSmallInlineImageIsALogoAndALargeOneIsAScan() {
    String logo =
        attached("logo.png", Samples.image("png", 200, 60)).replace("attachment;", "inline;");
    String scan =
        attached("scan.png", Samples.image("png", 600, 800)).replace("attachment;", "inline;");

    assertThat(Documents.read(mail(logo, scan), FAKE_OCR).text())
        .contains("Attachment: scan.png\nScanned")
        .doesNotContain("logo.png");
  }

  @Test
  void outlookMailIsReadWithItsAttachments() {
    byte[] message =
        Samples.written(
            out -> {
              try (POIFSFileSystem files = new POIFSFileSystem()) {
                DirectoryEntry root = files.getRoot();
                property(root, "001A001F", "IPM.Note".getBytes(UTF_16LE));
                property(root, "0037001F", "Order 17".getBytes(UTF_16LE));
                property(root, "1000001F", "Regards, Ann Lee".getBytes(UTF_16LE));
                DirectoryEntry attachment = root.createDirectory("__attach_version1.0_#00000000");
                property(attachment, "3707001F", "bill.pdf".getBytes(UTF_16LE));
                property(attachment, "37010102", Samples.pdf("Acme 1234.50"));
                files.writeFilesystem(out);
              }
            });

    Trace trace = traceOf(message);
    Input input = trace.input();

    assertThat(input.text()).containsSubsequence("Order 17", "Regards, Ann Lee");
    assertThat(trace.evidence().get("total").source()).contains("bill.pdf");
  }

  private static void property(DirectoryEntry folder, String tag, byte[] value) throws IOException {
    folder.createDocument("__substg1.0_" + tag, new ByteArrayInputStream(value));
  }
}
