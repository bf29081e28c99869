package dev.assay.benchmark;

import com.sun.management.OperatingSystemMXBean;
import dev.assay.document.DocumentException;
import dev.assay.document.DocumentOptions;
import dev.assay.document.Documents;
import dev.assay.support.SamplePdf;
import dev.assay.support.SharedData;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;

/** Prints what it costs to read PDFs, beside PDFBox's bare text stripper and as pages grow. */
final class PdfCost {
  private static final int ROUNDS = 9;

  private PdfCost() {}

  /** Measures in a JVM of its own, which has the full JIT and a heap of 256 MB. */
  static void print() throws IOException, InterruptedException {
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-Xmx256m",
            "-Djava.util.logging.config.file=src/test/resources/logging.properties",
            "-Dassay.shared=" + System.getProperty("assay.shared", ""),
            "-cp",
            System.getProperty("java.class.path"),
            PdfCost.class.getName());
    if (java.inheritIO().start().waitFor() != 0) {
      throw new IOException("The PDFs could not be measured");
    }
  }

  public static void main(String[] arguments) throws Exception {
    System.out.printf("%n%-48s %9s %9s %6s%n", "PDFs", "First, ms", "Then, ms", "ratio");
    if (!System.getProperty("assay.shared", "").isEmpty()) {
      List<byte[]> files = labelled();
      compare(files.size() + " public files: PDFBox, Assay", () -> strip(files), () -> read(files));
    }
    List<byte[]> hundred = List.of(SamplePdf.statement(100));
    List<byte[]> thousand = List.of(SamplePdf.statement(1_000));
    compare("100 pages of a table: PDFBox, Assay", () -> strip(hundred), () -> read(hundred));
    compare("Assay: 100 pages, 1,000 pages", () -> read(hundred), () -> read(thousand));
  }

  /** Those that need neither a password nor OCR, which the stripper does not do. */
  private static List<byte[]> labelled() throws IOException {
    DocumentOptions withoutOcr =
        DocumentOptions.defaults()
            .withOcr(
                png -> {
                  throw new IOException("It is a scan");
                });
    List<byte[]> files = new ArrayList<>();
    try (Stream<Path> all = Files.list(SharedData.path("data/documents/files"))) {
      for (Path file : all.filter(path -> path.toString().endsWith(".pdf")).sorted().toList()) {
        try {
          Documents.read(file, withoutOcr);
          files.add(Files.readAllBytes(file));
        } catch (DocumentException e) {
          System.out.println("Left out " + file.getFileName() + ": " + e.kind());
        }
      }
    }
    return files;
  }

  private static int read(List<byte[]> files) {
    return files.stream().mapToInt(file -> Documents.read(file).text().length()).sum();
  }

  private static int strip(List<byte[]> files) throws IOException {
    int characters = 0;
    for (byte[] file : files) {
      try (PDDocument document = Loader.loadPDF(file)) {
        characters += new PDFTextStripper().getText(document).length();
      }
    }
    return characters;
  }

  /** The least times of rounds in which the two take turns. The first rounds warm them up. */
  private static void compare(String title, Callable<?> first, Callable<?> second)
      throws Exception {
    double one = Double.MAX_VALUE;
    double other = Double.MAX_VALUE;
    for (int round = 0; round < ROUNDS; round++) {
      one = Math.min(one, millis(first));
      other = Math.min(other, millis(second));
    }
    System.out.printf(Locale.ROOT, "%-48s %9.0f %9.0f %6.2f%n", title, one, other, other / one);
  }

  /** The whole process's time, since Assay reads on a thread of its own. */
  private static double millis(Callable<?> work) throws Exception {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    long start = system.getProcessCpuTime();
    work.call();
    return (system.getProcessCpuTime() - start) / 1e6;
  }
}
