package dev.assay.provider;

import dev.assay.internal.support.FileSignatures;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** An image or a PDF that goes to the model with the text. */
public final class Attachment {
  private final String mediaType;
  private final byte[] bytes;

  private Attachment(String mediaType, byte[] bytes) {
    this.mediaType = mediaType;
    this.bytes = bytes;
  }

  /**
   * A copy of a file's bytes, under a media type such as {@code image/png}, {@code image/jpeg} or
   * {@code application/pdf}. A model that does not take the type gives {@code REQUEST_REJECTED},
   * before any call.
   *
   * @throws IllegalArgumentException if there are no bytes, or the type is not a media type
   */
  public static Attachment of(String mediaType, byte[] bytes) {
    if (!mediaType.matches("[\\w.+-]+/[\\w.+-]+")) {
      throw new IllegalArgumentException(
          Json.quote(mediaType) + " is not a media type such as image/png or application/pdf");
    }
    if (bytes.length == 0) {
      throw new IllegalArgumentException("The " + mediaType + " attachment is empty");
    }
    return new Attachment(mediaType.toLowerCase(Locale.ROOT), bytes.clone());
  }

  /**
   * A PDF, PNG, JPEG, GIF or WebP file, whose content tells its type. No text is read from it; for
   * grounding and evidence, see {@code DocumentOptions.withVision}.
   *
   * @throws IOException if it cannot be read, or is none of these
   */
  public static Attachment of(Path file) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    String type =
        FileSignatures.mediaTypeOf(bytes)
            .orElseThrow(
                () -> new IOException(file + " is not a PDF, PNG, JPEG, GIF or WebP file"));
    return new Attachment(type, bytes);
  }

  /** The media type, in lower case. */
  public String mediaType() {
    return mediaType;
  }

  /** A copy of the content. */
  public byte[] bytes() {
    return bytes.clone();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Attachment that
        && mediaType.equals(that.mediaType)
        && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return 31 * mediaType.hashCode() + Arrays.hashCode(bytes);
  }

  @Override
  public String toString() {
    return "Attachment[" + mediaType + ", " + bytes.length + " bytes]";
  }
}
