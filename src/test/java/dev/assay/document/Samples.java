package dev.assay.document;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.LocalDate;
import java.util.Base64;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import java.util.zip.ZipOutputStream;
import javax.imageio.ImageIO;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.PDPageContentStream;
import org.apache.pdfbox.pdmodel.font.PDType1Font;
import org.apache.pdfbox.pdmodel.font.Standard14Fonts;
import org.apache.poi.ss.usermodel.Cell;
import org.apache.poi.ss.usermodel.CellStyle;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.ss.usermodel.Workbook;
import org.apache.poi.xwpf.usermodel.XWPFDocument;
import org.apache.poi.xwpf.usermodel.XWPFTable;

/** Small files in each format, made by the libraries that write them. */
final class Samples {
  static final String RTF = "{\\rtf1\\ansi\\ansicpg1252 Vendor: M\\'fcller\\par Total: 12.50\\par}";

  /** Reads the same line on any page. */
  static final DocumentOptions FAKE_OCR =
      DocumentOptions.defaults()
          .withOcr(png -> List.of(List.of(Ocr.Word.of("Scanned", 1, 1, 5, 5, 1))));

  interface Writing {
    void to(OutputStream out) throws Exception;
  }

  private Samples() {}

  static byte[] written(Writing writing) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      writing.to(out);
    } catch (Exception e) {
      throw new AssertionError(e);
    }
    return out.toByteArray();
  }

  static byte[] utf8(String text) {
    return text.getBytes(UTF_8);
  }

  /** The message with which a file is refused, which must be for this kind of cause. */
  static String refusal(DocumentException.Kind kind, byte[] file, DocumentOptions options) {
    DocumentException thrown =
        assertThrows(DocumentException.class, () -> Documents.read(file, options));
    assertThat(thrown.kind()).as(thrown.getMessage()).isEqualTo(kind);
    return thrown.getMessage();
  }

  static byte[] pdf(String... pages) {
    return written(
        out -> {
          try (PDDocument document = new PDDocument()) {
            for (String line : pages) {
              PDPage page = new PDPage();
              document.addPage(page);
              try (PDPageContentStream content = new PDPageContentStream(document, page)) {
                content.beginText();
                content.setFont(new PDType1Font(Standard14Fonts.FontName.HELVETICA), 14);
                content.newLineAtOffset(72, 700);
                content.showText(line);
                content.endText();
              }
            }
            document.save(out);
          }
        });
  }

  static byte[] word() {
    return written(
        out -> {
          try (XWPFDocument document = new XWPFDocument()) {
            document.createParagraph().createRun().setText("Vendor: Müller");
            XWPFTable table = document.createTable(2, 3);
            String[] cells = {"Item", "Note", "Price", "Rope", "", "12.50"};
            for (int i = 0; i < cells.length; i++) {
              table.getRow(i / 3).getCell(i % 3).setText(cells[i]);
            }
            document.write(out);
          }
        });
  }

  /** Fills an empty workbook of either format. */
  static byte[] excel(Workbook book) {
    Sheet lines = book.createSheet("Lines");
    Row header = lines.createRow(0);
    List.of("Item", "Note", "Due", "Tax")
        .forEach(name -> header.createCell(header.getPhysicalNumberOfCells()).setCellValue(name));
    Row rope = lines.createRow(1);
    rope.createCell(0).setCellValue("Rope");
    formatted(rope.createCell(2), "yyyy-mm-dd").setCellValue(LocalDate.of(2026, 3, 4));
    formatted(rope.createCell(3), "0%").setCellValue(0.19);
    book.createSheet("Unused");
    Row total = book.createSheet("Totals").createRow(0);
    total.createCell(0).setCellValue("Total");
    formatted(total.createCell(1), "#,##0.00").setCellFormula("1234+0.5");
    book.getCreationHelper().createFormulaEvaluator().evaluateAll();
    return written(book::write);
  }

  private static Cell formatted(Cell cell, String format) {
    Workbook book = cell.getSheet().getWorkbook();
    CellStyle style = book.createCellStyle();
    style.setDataFormat(book.createDataFormat().getFormat(format));
    cell.setCellStyle(style);
    return cell;
  }

  /** A copy of a Word or Excel file with one of its parts changed. */
  static byte[] edited(byte[] zip, String part, UnaryOperator<String> change) {
    return written(
        out -> {
          try (ZipInputStream in = new ZipInputStream(new ByteArrayInputStream(zip));
              ZipOutputStream copy = new ZipOutputStream(out)) {
            for (ZipEntry entry = in.getNextEntry(); entry != null; entry = in.getNextEntry()) {
              byte[] content = in.readAllBytes();
              copy.putNextEntry(new ZipEntry(entry.getName()));
              copy.write(
                  entry.getName().equals(part)
                      ? utf8(change.apply(new String(content, UTF_8)))
                      : content);
            }
          }
        });
  }

  /** White, but for its top left quarter. */
  static BufferedImage picture(int width, int height) {
    BufferedImage image = new BufferedImage(width, height, BufferedImage.TYPE_BYTE_GRAY);
    Graphics2D graphics = image.createGraphics();
    graphics.setColor(Color.WHITE);
    graphics.fillRect(0, 0, width, height);
    graphics.setColor(Color.BLACK);
    graphics.fillRect(0, 0, width / 2, height / 2);
    return image;
  }

  static byte[] image(String format, int width, int height) {
    return written(out -> ImageIO.write(picture(width, height), format, out));
  }

  static BufferedImage decoded(byte[] image) {
    try {
      return ImageIO.read(new ByteArrayInputStream(image));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** An e-mail of parts, each with its own headers. */
  static byte[] mail(String... parts) {
    return utf8(
        "From: ann@example.com\n"
            + "Subject: =?UTF-8?Q?Rechnung_f=C3=BCr_M=C3=A4rz?=\n"
            + "MIME-Version: 1.0\n"
            + multipart("mixed", parts));
  }

  static String multipart(String subtype, String... parts) {
    String boundary = "--b" + List.of(parts).hashCode();
    return "Content-Type: multipart/%s; boundary=\"%s\"\n\n%s\n%s\n%s--\n"
        .formatted(
            subtype,
            boundary.substring(2),
            boundary,
            String.join("\n" + boundary + "\n", parts),
            boundary);
  }

  static String body(String subtype, String text) {
    return "Content-Type: text/" + subtype + "; charset=utf-8\n\n" + text;
  }

  static String attached(String name, byte[] file) {
    return "Content-Type: application/octet-stream\nContent-Transfer-Encoding: base64\n"
        + ("Content-Disposition: attachment; filename=\"" + name + "\"\n\n")
        + Base64.getMimeEncoder().encodeToString(file);
  }
}
