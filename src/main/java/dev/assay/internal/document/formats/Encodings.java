package dev.assay.internal.document.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_32BE;
import static org.apache.commons.io.ByteOrderMark.UTF_32LE;

import dev.assay.internal.document.DocumentLibrary;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.Optional;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;

/** Turns bytes into text: by a byte order mark, a declared charset, UTF-8 or a library's guess. */
final class Encodings {
  private static final Charset WESTERN = Charset.forName("windows-1252");

  /** Starts the Japanese and Korean of ISO 2022, whose bytes would pass for ASCII. */
  private static final String SHIFT = "\u001B$";

  private Encodings() {}

  static String decode(byte[] bytes, @Nullable String declared) throws IOException {
    Optional<String> marked = byMark(bytes);
    if (marked.isPresent()) {
      return marked.get();
    }
    // Many programs declare ASCII or Latin-1 and write UTF-8, which other text is hardly ever valid
    // as.
    Optional<Charset> named = named(declared).filter(charset -> !charset.equals(UTF_8));
    Optional<String> utf8 =
        named.filter(charset -> !charset.equals(WESTERN)).isPresent()
            ? Optional.empty()
            : asUtf8(bytes);
    return utf8.isPresent()
        ? utf8.get()
        : new String(bytes, named.isPresent() ? named.get() : guess(bytes));
  }

  /** The bytes as UTF-8 if they have a byte order mark, and otherwise as they are. */
  static byte[] withoutMark(byte[] bytes) throws IOException {
    return byMark(bytes).map(text -> text.getBytes(UTF_8)).orElse(bytes);
  }

  private static Optional<String> byMark(byte[] bytes) throws IOException {
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(new ByteArrayInputStream(bytes))
            .setByteOrderMarks(ByteOrderMark.UTF_8, UTF_16LE, UTF_16BE, UTF_32LE, UTF_32BE)
            .get()) {
      return in.hasBOM()
          ? Optional.of(new String(in.readAllBytes(), in.getBOMCharsetName()))
          : Optional.empty();
    }
  }

  private static Optional<String> asUtf8(byte[] bytes) {
    try {
      return Optional.of(UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString())
          .filter(text -> !text.contains(SHIFT));
    } catch (CharacterCodingException e) {
      return Optional.empty();
    }
  }

  private static Charset guess(byte[] bytes) throws IOException {
    DocumentLibrary.CHARDET.require("A text that is not UTF-8 needs");
    return named(UniversalDetector.detectCharset(new ByteArrayInputStream(bytes))).orElse(WESTERN);
  }

  /** Latin-1 and GB2312 stand for the larger charsets that are written under their names. */
  private static Optional<Charset> named(@Nullable String name) {
    try {
      return Optional.ofNullable(name)
          .map(Charset::forName)
          .filter(charset -> !charset.equals(US_ASCII))
          .map(charset -> charset.equals(ISO_8859_1) ? WESTERN : charset)
          .map(charset -> charset.name().equals("GB2312") ? Charset.forName("GB18030") : charset);
    } catch (IllegalArgumentException unknown) {
      return Optional.empty();
    }
  }
}
