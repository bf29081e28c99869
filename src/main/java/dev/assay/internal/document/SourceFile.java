package dev.assay.internal.document;

import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A file that was read, or one attached to it. It is kept so that its pages can be shown. */
public final class SourceFile {
  public static final String PDF = "application/pdf";

  private final @Nullable Path path;
  private final String mediaType;
  private final byte[] bytes;
  private final String password;

  /** Takes the bytes without a copy. */
  public SourceFile(@Nullable Path path, String mediaType, byte[] bytes, String password) {
    this.path = path;
    this.mediaType = mediaType;
    this.bytes = bytes;
    this.password = password;
  }

  /** Where it was read from. Empty for bytes and for an attachment. */
  public Optional<Path> path() {
    return Optional.ofNullable(path);
  }

  /** The format, as told by the content. */
  public String mediaType() {
    return mediaType;
  }

  /** The content itself, which must not be changed. */
  public byte[] bytes() {
    return bytes;
  }

  /** The password that it was opened with, or an empty one. Never to be stored. */
  public String password() {
    return password;
  }
}
