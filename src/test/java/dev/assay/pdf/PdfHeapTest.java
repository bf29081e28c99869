package dev.assay.pdf;

import static dev.assay.support.SamplePdf.text;
import static org.assertj.core.api.Assertions.assertThat;

import dev.assay.document.DocumentException;
import dev.assay.document.Documents;
import dev.assay.support.ChildJvm;
import dev.assay.support.SamplePdf;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.Deflater;
import org.apache.pdfbox.cos.COSName;
import org.apache.pdfbox.cos.COSStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Long and hostile PDFs, with the default limits, in a heap of 256 MB. */
@EnabledIfSystemProperty(named = "assay.scale", matches = "true")
class PdfHeapTest {
  @TempDir Path folder;

  @Test
  void aThousandPagesAreReadAndWhatIsPastALimitIsRefused() throws Exception {
    String printed =
        ChildJvm.run(
            "256m",
            Reading.class,
            save("long", SamplePdf.statement(1_000)),
            save("pages", SamplePdf.of("\n".repeat(5_001).lines().toArray(String[]::new))),
            save("glyphs", SamplePdf.of(text(60, 100, "Total 40.00").repeat(60_000))),
            save("unpacked", zeros(2_000)));

    assertThat(printed.lines())
        .satisfiesExactly(
            line -> assertThat(line).isEqualTo("1000 pages"),
            line -> assertThat(line).contains("withMaxPages"),
            line -> assertThat(line).contains("more than 500000 characters"),
            line -> assertThat(line).contains("withMaxUnpackedBytes"));
  }

  private Path save(String name, byte[] pdf) throws IOException {
    return Files.write(folder.resolve(name), pdf);
  }

  /** A page whose content is one packed megabyte of zeros, again and again. */
  private static byte[] zeros(int megabytes) throws IOException {
    Deflater deflater = new Deflater(Deflater.DEFAULT_COMPRESSION, true);
    deflater.setInput(new byte[1_000_000]);
    byte[] block = new byte[10_000];
    int length = deflater.deflate(block, 0, block.length, Deflater.FULL_FLUSH);
    deflater.end();
    SamplePdf pdf = new SamplePdf();
    COSStream content = pdf.addPage("").getCOSObject().getCOSStream(COSName.CONTENTS);
    try (OutputStream out = content.createRawOutputStream()) {
      out.write(new byte[] {0x78, 0x01});
      for (int i = 0; i < megabytes; i++) {
        out.write(block, 0, length);
      }
    }
    return pdf.bytes();
  }

  static final class Reading {
    private Reading() {}

    public static void main(String[] files) {
      for (String file : files) {
        try {
          String text = Documents.read(Path.of(file)).text();
          System.out.println(text.chars().filter(c -> c == '\f').count() + " pages");
        } catch (DocumentException e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }
}
