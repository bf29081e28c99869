package dev.assay.internal.document.formats;

import static dev.assay.document.DocumentException.Kind.EMPTY;
import static dev.assay.document.DocumentException.Kind.UNREADABLE;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import dev.assay.Input;
import dev.assay.document.DocumentException;
import dev.assay.internal.document.Layout;
import dev.assay.internal.document.LayoutBuilder;
import dev.assay.internal.document.ReadFailures;
import dev.assay.internal.document.ReadLimits;
import dev.assay.internal.document.ReadSettings;
import dev.assay.internal.document.SourceFile;
import dev.assay.internal.document.ocr.ImagePages;
import dev.assay.provider.Attachment;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** Reads one file into an input, and turns whatever goes wrong into a {@link DocumentException}. */
public final class DocumentReader {
  /** How long a reading that is told to stop may take to end its process and delete its files. */
  private static final long MILLIS_TO_STOP = 1000;

  private DocumentReader() {}

  public static Input read(Path path, ReadSettings settings) {
    ReadLimits limits = new ReadLimits(settings);
    return inTime(limits, () -> read(path, bytesOf(path, limits), limits))
        .withId(String.valueOf(path.getFileName()));
  }

  public static Input read(byte[] content, ReadSettings settings) {
    ReadLimits limits = new ReadLimits(settings);
    limits.checkBytes(content.length);
    return inTime(limits, () -> read(null, content.clone(), limits));
  }

  private static byte[] bytesOf(Path path, ReadLimits limits) {
    try {
      BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
      if (!file.isRegularFile()) {
        String what = file.isDirectory() ? " is a folder; see Documents.readAll" : " is not a file";
        throw new DocumentException(UNREADABLE, path + what, null);
      }
      limits.checkBytes(file.size());
      return Files.readAllBytes(path);
    } catch (IOException e) {
      throw unreadable(path, e);
    }
  }

  static DocumentException unreadable(Path path, IOException e) {
    String why =
        e instanceof NoSuchFileException
            ? " does not exist"
            : e instanceof AccessDeniedException
                ? " may not be read"
                : " cannot be read: " + e.getMessage();
    return new DocumentException(UNREADABLE, path + why, e);
  }

  private static Input read(@Nullable Path path, byte[] bytes, ReadLimits limits)
      throws IOException {
    LayoutBuilder out = new LayoutBuilder(limits);
    Layout layout = out.build(new FormatReader(out).read(path, bytes));
    Input input = layout.toInput();
    if (limits.settings().vision()) {
      for (Layout.Page page : layout.pages()) {
        input = shown(page, input);
      }
    }
    if (input.text().isBlank() && input.attachments().isEmpty()) {
      throw new DocumentException(EMPTY, "The file has no text", null);
    }
    return input;
  }

  /** A file goes to the model as it is, unless no vendor takes its format. */
  private static Input shown(Layout.Page page, Input input) throws IOException {
    SourceFile file = page.file();
    if (!file.mediaType().matches("application/pdf|image/(jpeg|png)")) {
      return input.withAttachment(Attachment.of("image/png", ImagePages.png(file, page.number())));
    }
    return page.number() == 1
        ? input.withAttachment(Attachment.of(file.mediaType(), file.bytes()))
        : input;
  }

  /** A thread of its own lets the caller go on when a library or an OCR does not return. */
  private static Input inTime(ReadLimits limits, Callable<Input> reading) {
    limits.checkTime();
    FutureTask<Input> task = new FutureTask<>(reading);
    Thread thread = new Thread(task, "assay-document");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(NANOSECONDS.convert(limits.timeLeft()), NANOSECONDS);
    } catch (ExecutionException e) {
      throw ReadFailures.of("The file", e.getCause() == null ? e : e.getCause());
    } catch (TimeoutException e) {
      stop(thread);
      throw limits.timedOut();
    } catch (InterruptedException e) {
      stop(thread);
      Thread.currentThread().interrupt();
      throw ReadLimits.interrupted();
    }
  }

  private static void stop(Thread thread) {
    thread.interrupt();
    try {
      thread.join(MILLIS_TO_STOP);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
