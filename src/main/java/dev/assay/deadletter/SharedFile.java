package dev.assay.deadletter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.Objects.requireNonNull;

import dev.assay.internal.storage.OwnerOnly;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.FileLockInterruptionException;
import java.nio.channels.ReadableByteChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/** A file of lines that threads and processes append to and read, and that survives their death. */
final class SharedFile {
  /**
   * A file lock belongs to the whole process, and closing any channel to the file drops it. So
   * threads take turns both to hold a lock and to close. One turn serves all files, since links and
   * renames hide which are the same. Copies of this class in other loaders share a literal.
   */
  private static final Object TURN = "dev.assay.deadletter.SharedFile";

  private static final long LONGEST_PAUSE_MILLIS = 50;

  private SharedFile() {}

  static void create(Path file) throws IOException {
    uninterruptibly(
        () -> {
          try (Handle out = openToWrite(file, APPEND)) {
            out.channel().force(true);
          }
        });
  }

  static void appendLine(Path file, String line) throws IOException {
    byte[] bytes = ("\n" + line + "\n").getBytes(UTF_8);
    uninterruptibly(
        () -> {
          try (Handle out = openToWrite(file, APPEND);
              Handle in = openToWrite(file, READ)) {
            out.whileLocked(
                /* shared= */ false,
                () -> append(file, out.channel(), in.channel(), ByteBuffer.wrap(bytes)));
            out.channel().force(true);
          }
        });
  }

  /** The line starts with a break, which is written only if it has a torn line to end. */
  private static void append(Path file, FileChannel out, FileChannel in, ByteBuffer line)
      throws IOException {
    long size = out.size();
    if (size == 0) {
      forceName(file);
    }
    line.position(size == 0 || isBreak(in, size - 1) ? 1 : 0);
    while (line.hasRemaining()) {
      out.write(line);
    }
  }

  private static boolean isBreak(FileChannel in, long position) throws IOException {
    ByteBuffer one = ByteBuffer.allocate(1);
    return in.read(one, position) == 1 && one.get(0) == '\n';
  }

  /** A new file outlasts a power cut only once its folder is on disk. Windows cannot open one. */
  private static void forceName(Path file) throws IOException {
    if (OwnerOnly.isPosix(file)) {
      try (FileChannel folder = FileChannel.open(file.toRealPath().getParent(), READ)) {
        folder.force(true);
      }
    }
  }

  private static Handle openToWrite(Path file, OpenOption also) throws IOException {
    refuseSpecial(file);
    Path folder = requireNonNull(file.getParent());
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    Handle handle =
        new Handle(FileChannel.open(file, Set.of(CREATE, WRITE, also), OwnerOnly.atCreation(file)));
    try {
      OwnerOnly.restrict(file);
    } catch (NoSuchFileException renamed) {
      // It is open, and so can be written under whatever name it has now.
    } catch (IOException e) {
      handle.close();
      throw e;
    }
    return handle;
  }

  /** The bytes that the file holds at a moment when nobody is halfway through a line. */
  static InputStream snapshot(Path file) throws IOException {
    refuseSpecial(file);
    Handle in = new Handle(FileChannel.open(file, READ));
    try {
      return Channels.newInputStream(new Prefix(in, in.whileLocked(/* shared= */ true, () -> {})));
    } catch (IOException e) {
      in.close();
      throw e;
    }
  }

  private static void refuseSpecial(Path file) throws IOException {
    if (!Files.isRegularFile(file) && Files.exists(file)) {
      throw new FileSystemException(file.toString(), null, "not a regular file");
    }
  }

  /**
   * An interrupt closes a channel halfway through a write, so the work gets a thread that has none.
   */
  private static void uninterruptibly(Work work) throws IOException {
    Runnable task =
        () -> {
          try {
            work.run();
          } catch (IOException e) {
            throw new CompletionException(e);
          }
        };
    try {
      CompletableFuture.runAsync(task, job -> new Thread(job, "assay-dead-letter").start()).join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof IOException failure ? failure : new IOException(e.getCause());
    }
  }

  private interface Work {
    void run() throws IOException;
  }

  /** A channel that waits its turn to lock and to close. */
  private record Handle(FileChannel channel) implements Closeable {
    /**
     * Does the work under a lock, and gives the file's size after it. Another process is waited for
     * between turns, so that it holds up no other file.
     */
    long whileLocked(boolean shared, Work work) throws IOException {
      for (long pause = 1; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
        synchronized (TURN) {
          try (FileLock lock = channel.tryLock(0, Long.MAX_VALUE, shared)) {
            if (lock != null) {
              work.run();
              return channel.size();
            }
          }
        }
        try {
          Thread.sleep(pause);
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
          throw new FileLockInterruptionException();
        }
      }
    }

    @Override
    public void close() throws IOException {
      synchronized (TURN) {
        channel.close();
      }
    }
  }

  /** The first bytes of a file, however it grows. */
  private record Prefix(Handle in, long size) implements ReadableByteChannel {
    @Override
    public int read(ByteBuffer buffer) throws IOException {
      long left = size - in.channel().position();
      if (left <= 0) {
        return -1;
      }
      int limit = buffer.limit();
      buffer.limit(buffer.position() + (int) Math.min(left, buffer.remaining()));
      int count = in.channel().read(buffer);
      buffer.limit(limit);
      return count;
    }

    @Override
    public boolean isOpen() {
      return in.channel().isOpen();
    }

    @Override
    public void close() throws IOException {
      in.close();
    }
  }
}
