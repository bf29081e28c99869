package dev.assay.document;

import static dev.assay.document.Samples.utf8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.support.ChildJvm;
import java.awt.image.BufferedImage;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import javax.imageio.ImageIO;
import org.apache.poi.ss.usermodel.Row;
import org.apache.poi.ss.usermodel.Sheet;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Large files under the default limits, in a JVM with a heap of 256 MB. */
@EnabledIfSystemProperty(named = "assay.scale", matches = "true")
class SmallHeapTest {
  @TempDir Path folder;

  public static void main(String[] arguments) throws Exception {
    try (Stream<Path> files = Files.list(Path.of(arguments[0]))) {
      for (Path file : files.sorted().toList()) {
        String outcome;
        try {
          outcome = Documents.read(file, Samples.FAKE_OCR).text().lines().count() + " lines";
        } catch (DocumentException e) {
          outcome = e.getMessage().replaceFirst(".*DocumentOptions.", "");
        }
        System.out.println(file.getFileName() + ": " + outcome);
      }
    }
  }

  @Test
  void largeFilesAreReadAndLargerOnesAreRefusedByALimit() throws Exception {
    try (RandomAccessFile huge = new RandomAccessFile(folder.resolve("bytes.pdf").toFile(), "rw")) {
      huge.setLength(100_000_001);
    }
    write("characters.txt", utf8("A line of twenty-five....\n".repeat(1_000_000)));
    write("pixels.bmp", bitmapThatClaims(30_000));
    write("tags.html", utf8("<html>" + "<p>".repeat(2_000_000)));
    write("unpacked.docx", archiveOfZeros(501));
    write(
        "within.eml",
        Samples.mail(
            Samples.body("plain", "See attached"),
            Samples.attached("a.bmp", Samples.image("bmp", 4000, 5000))));
    write(
        "within.html",
        utf8("<html><table>" + "<tr><td>Rope</td><td>12.50</td></tr>".repeat(50_000)));
    BufferedImage photo = new BufferedImage(10_000, 10_000, BufferedImage.TYPE_BYTE_BINARY);
    ImageIO.write(photo, "png", folder.resolve("within.png").toFile());
    write("within.xlsx", workbookOfRows(50_000));

    assertThat(ChildJvm.run("256m", SmallHeapTest.class, folder).lines())
        .containsExactly(
            "bytes.pdf: withMaxBytes",
            "characters.txt: withMaxCharacters",
            "pixels.bmp: withMaxPixels",
            "tags.html: withMaxUnpackedBytes",
            "unpacked.docx: withMaxUnpackedBytes",
            "within.eml: 8 lines",
            "within.html: 50000 lines",
            "within.png: 2 lines",
            "within.xlsx: 50001 lines");
  }

  private void write(String name, byte[] content) throws Exception {
    Files.write(folder.resolve(name), content);
  }

  private static byte[] bitmapThatClaims(int side) {
    int sizeInHeader = 18;
    return ByteBuffer.wrap(Samples.image("bmp", 8, 8))
        .putInt(sizeInHeader, Integer.reverseBytes(side))
        .putInt(sizeInHeader + 4, Integer.reverseBytes(side))
        .array();
  }

  private static byte[] archiveOfZeros(int megabytes) {
    return Samples.written(
        out -> {
          try (ZipOutputStream zip = new ZipOutputStream(out)) {
            zip.setLevel(Deflater.BEST_SPEED);
            zip.putNextEntry(new ZipEntry("[Content_Types].xml"));
            byte[] zeros = new byte[1_000_000];
            for (int i = 0; i < megabytes; i++) {
              zip.write(zeros);
            }
          }
        });
  }

  private static byte[] workbookOfRows(int rows) {
    return Samples.written(
        out -> {
          try (SXSSFWorkbook book = new SXSSFWorkbook()) {
            Sheet sheet = book.createSheet("Lines");
            for (int i = 0; i < rows; i++) {
              Row row = sheet.createRow(i);
              row.createCell(0).setCellValue("Item " + i);
              row.createCell(1).setCellValue(i / 4.0);
            }
            book.write(out);
          }
        });
  }
}
