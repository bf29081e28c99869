package dev.assay.internal.document.formats;

import static dev.assay.document.DocumentException.Kind.EMPTY;
import static dev.assay.document.DocumentException.Kind.UNREADABLE;
import static dev.assay.document.DocumentException.Kind.UNSUPPORTED;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.assay.Input;
import dev.assay.document.DocumentException;
import dev.assay.internal.document.DocumentLibrary;
import dev.assay.internal.document.LayoutBuilder;
import dev.assay.internal.document.ReadLimits;
import dev.assay.internal.document.ReadSettings;
import dev.assay.internal.document.SourceFile;
import dev.assay.internal.document.pdf.PdfReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads one file into an input. */
public final class DocumentReader {
  private DocumentReader() {}

  public static Input read(Path path, ReadSettings settings) {
    ReadLimits limits = new ReadLimits(settings);
    try {
      limits.checkBytes(Files.size(path));
      return read(path, Files.readAllBytes(path), limits).withId("" + path.getFileName());
    } catch (IOException e) {
      throw new DocumentException(UNREADABLE, "The file cannot be opened: " + e, e);
    }
  }

  public static Input read(byte[] content, ReadSettings settings) {
    ReadLimits limits = new ReadLimits(settings);
    limits.checkBytes(content.length);
    return read(null, content.clone(), limits);
  }

  private static Input read(@Nullable Path path, byte[] bytes, ReadLimits limits) {
    if (bytes.length == 0) {
      throw new DocumentException(EMPTY, "The file is empty", null);
    }
    if (!new String(bytes, 0, Math.min(bytes.length, 5), ISO_8859_1).equals("%PDF-")) {
      throw new DocumentException(UNSUPPORTED, "The file's format is unknown", null);
    }
    SourceFile file = new SourceFile(path, SourceFile.PDF, bytes, limits.settings().password());
    LayoutBuilder out = new LayoutBuilder(limits);
    readPdf(file, out);
    return out.build(file).toInput();
  }

  private static void readPdf(SourceFile file, LayoutBuilder out) {
    DocumentLibrary.PDFBOX.require("A PDF needs");
    PdfReader.read(file, out);
  }
}
