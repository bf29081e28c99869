package dev.assay.internal.support;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells the formats that models take by their first bytes, which must need no optional library. */
public final class FileSignatures {
  private static final String PDF = "application/pdf";
  private static final int LONGEST = 12;
  private static final Map<String, String> BY_TYPE =
      Map.of(
          PDF,
          "%PDF-",
          "image/png",
          "\\x89PNG",
          "image/jpeg",
          "\\xFF\\xD8\\xFF",
          "image/gif",
          "GIF8[79]a",
          "image/webp",
          "RIFF....WEBP");

  private FileSignatures() {}

  public static Optional<String> mediaTypeOf(byte[] bytes) {
    String start = new String(bytes, 0, Math.min(bytes.length, LONGEST), ISO_8859_1);
    return BY_TYPE.keySet().stream()
        .filter(
            type -> Pattern.compile(BY_TYPE.get(type), Pattern.DOTALL).matcher(start).lookingAt())
        .findAny();
  }

  public static boolean isPdf(byte[] bytes) {
    return mediaTypeOf(bytes).filter(PDF::equals).isPresent();
  }
}
