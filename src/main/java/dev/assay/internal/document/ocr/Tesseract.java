package dev.assay.internal.document.ocr;

import static dev.assay.document.DocumentException.Kind.NOT_INSTALLED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.assay.document.DocumentException;
import dev.assay.document.Ocr;
import dev.assay.internal.document.ReadLimits;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads one page by the {@code tesseract} command, which is stopped when the time is up. */
final class Tesseract implements Ocr {
  private static final Pattern MISSING_LANGUAGE = Pattern.compile("Failed loading language ('.*')");

  /** One block of text. Tesseract's own search for columns parts labels from their amounts. */
  private static final String ROWS_ACROSS_THE_PAGE = "6";

  private final ReadLimits limits;
  private final int page;

  Tesseract(ReadLimits limits, int page) {
    this.limits = limits;
    this.page = page;
  }

  @Override
  public List<List<Word>> read(byte[] png) throws IOException {
    // Files, since a full pipe would block past the time limit. Only their owner can open the
    // folder.
    Path folder = Files.createTempDirectory("assay-ocr");
    Path image = folder.resolve("page.png");
    Path table = folder.resolve("words.tsv");
    Path log = folder.resolve("log.txt");
    try {
      Files.write(image, png);
      int status = await(start(image, table, log));
      String said = new String(Files.readAllBytes(log), UTF_8).strip();
      // With one of several languages missing, Tesseract goes on as if nothing were wrong.
      Matcher missing = MISSING_LANGUAGE.matcher(said);
      if (missing.find()) {
        throw notInstalled("Tesseract's data for the language " + missing.group(1), null);
      }
      if (status != 0) {
        throw new IOException("tesseract ended with status " + status + ": " + said);
      }
      return lines(new String(Files.readAllBytes(table), UTF_8));
    } finally {
      for (Path file : List.of(image, table, log, folder)) {
        Files.deleteIfExists(file);
      }
    }
  }

  private Process start(Path image, Path table, Path log) {
    String languages = String.join("+", limits.settings().languages());
    ProcessBuilder command =
        new ProcessBuilder(
                "tesseract",
                image.toString(),
                "stdout",
                "-l",
                languages,
                "--psm",
                ROWS_ACROSS_THE_PAGE,
                "-c",
                "tessedit_create_tsv=1")
            .redirectOutput(table.toFile())
            .redirectError(log.toFile());
    // Its threads spin while they wait, which slows it many times over on a busy machine.
    command.environment().putIfAbsent("OMP_THREAD_LIMIT", "1");
    try {
      return command.start();
    } catch (IOException e) {
      throw notInstalled(
          "the tesseract command (the package tesseract-ocr), or see DocumentOptions.withOcr", e);
    }
  }

  private int await(Process process) throws IOException {
    try {
      if (!process.waitFor(NANOSECONDS.convert(limits.timeLeft()), NANOSECONDS)) {
        throw limits.timedOut();
      }
      return process.exitValue();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } finally {
      process.destroyForcibly().onExit().join();
    }
  }

  private DocumentException notInstalled(String what, @Nullable Throwable cause) {
    return new DocumentException(
        NOT_INSTALLED, "Page " + page + " is an image, and needs OCR: install " + what, cause);
  }

  /** Each row is a level, five numbers in the page's outline, a box, a confidence and a text. */
  private static List<List<Word>> lines(String table) {
    List<List<Word>> lines = new ArrayList<>();
    for (String row : table.lines().toList()) {
      String[] cells = row.split("\t", 12);
      if (cells[0].equals("4")) {
        lines.add(new ArrayList<>());
      } else if (cells[0].equals("5")) {
        lines
            .get(lines.size() - 1)
            .add(
                Word.of(
                    cells[11],
                    Integer.parseInt(cells[6]),
                    Integer.parseInt(cells[7]),
                    Integer.parseInt(cells[8]),
                    Integer.parseInt(cells[9]),
                    Math.max(0, Double.parseDouble(cells[10]) / 100)));
      }
    }
    return lines;
  }
}
