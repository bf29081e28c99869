package dev.assay.internal.document.formats;

import dev.assay.Input;
import dev.assay.document.DocumentException;
import dev.assay.internal.document.Layout;
import dev.assay.internal.document.ReadSettings;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads each file under a folder when it is asked for, so that a bad one fails alone. */
public final class FolderReader {
  /** What file managers and office programs leave beside the documents. */
  private static final Pattern LITTER =
      Pattern.compile("(?is)(\\.|~\\$).*|Thumbs\\.db|desktop\\.ini|__MACOSX");

  private FolderReader() {}

  public static Stream<Input> read(Path folder, ReadSettings settings) {
    try {
      Path root = folder.toRealPath();
      if (!Files.isDirectory(root)) {
        return Stream.of(folder)
            .map(file -> read(file, String.valueOf(file.getFileName()), settings));
      }
      // Sorted here, since a sorted stream would read every file before it gave the first.
      List<Path> files = filesIn(root);
      files.sort(Comparator.comparing(file -> idOf(file)));
      return files.stream().map(file -> read(folder.resolve(file), idOf(file), settings));
    } catch (IOException e) {
      throw DocumentReader.unreadable(folder, e);
    }
  }

  private static Input read(Path file, String id, ReadSettings settings) {
    try {
      return DocumentReader.read(file, settings).withId(id);
    } catch (DocumentException e) {
      return Layout.ofFailure(e).toInput().withId(id);
    }
  }

  private static String idOf(Path relative) {
    return relative.toString().replace(relative.getFileSystem().getSeparator(), "/");
  }

  /** Relative paths. A folder that cannot be opened is among them, so that it fails in its turn. */
  private static List<Path> filesIn(Path root) throws IOException {
    List<Path> files = new ArrayList<>();
    Files.walkFileTree(
        root,
        new SimpleFileVisitor<>() {
          @Override
          public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes unused) {
            return folder.equals(root) || !isLitter(folder)
                ? FileVisitResult.CONTINUE
                : FileVisitResult.SKIP_SUBTREE;
          }

          @Override
          public FileVisitResult visitFile(Path file, BasicFileAttributes unused) {
            return add(file);
          }

          @Override
          public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
            if (file.equals(root)) {
              throw e;
            }
            return add(file);
          }

          private FileVisitResult add(Path file) {
            if (!isLitter(file)) {
              files.add(root.relativize(file));
            }
            return FileVisitResult.CONTINUE;
          }
        });
    return files;
  }

  private static boolean isLitter(Path path) {
    return LITTER.matcher(String.valueOf(path.getFileName())).matches();
  }
}
