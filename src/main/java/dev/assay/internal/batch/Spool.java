package dev.assay.internal.batch;

import static java.nio.file.StandardOpenOption.DELETE_ON_CLOSE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;

/**
 * The entries of one batch, which may be larger than the heap. They hold the inputs, so the file is
 * its owner's alone, and does not outlast the process, even one that is killed.
 */
public final class Spool implements Closeable {
  private final SeekableByteChannel file;
  private final OutputStream out;
  private final char separator;
  private long size;

  public Spool(char separator) throws IOException {
    this.file =
        Files.newByteChannel(
            Files.createTempFile("assay-batch", null), READ, WRITE, DELETE_ON_CLOSE);
    this.out = new BufferedOutputStream(Channels.newOutputStream(file), 1 << 16);
    this.separator = separator;
  }

  public void add(byte[] entry) throws IOException {
    if (size > 0) {
      out.write(separator);
      size++;
    }
    out.write(entry);
    size += entry.length;
  }

  /** In bytes. */
  public long size() {
    return size;
  }

  /** All entries. Nothing may be added afterwards, and the stream needs no closing. */
  public InputStream read() throws IOException {
    out.flush();
    return Channels.newInputStream(file.position(0));
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
