package dev.assay.support;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Makes replies out of the pieces that a finder of JSON has to get right. */
public final class Noise {
  private static final List<String> PIECES =
      List.of(
          "{",
          "}",
          "[",
          "]",
          "\"",
          "'",
          "\\",
          ":",
          ",",
          " ",
          "\n",
          "\r",
          "```",
          "```json\n",
          "~~~",
          "<think>",
          "</think>",
          "<thinking>",
          "[/THINK]",
          "<",
          "//",
          "/*",
          "*/",
          "null",
          "true",
          "-",
          "1",
          "0.5",
          "1e",
          "e99999",
          "\\u12",
          "\uD83D",
          "\uFEFF",
          "\0",
          "“",
          "name",
          "\"name\"",
          "\"qty\":",
          "\"value\":",
          "text",
          Part.GOOD,
          Part.BAD);

  private Noise() {}

  public static String reply(Random random) {
    return Stream.generate(() -> piece(random)).limit(random.nextInt(24)).collect(joining());
  }

  /** The text with a few pieces put in, and a few stretches cut out or repeated. */
  public static String damage(String text, Random random) {
    StringBuilder damaged = new StringBuilder(text);
    for (int n = 1 + random.nextInt(3); n > 0; n--) {
      int start = random.nextInt(damaged.length() + 1);
      int end = Math.min(damaged.length(), start + random.nextInt(12));
      switch (random.nextInt(3)) {
        case 0 -> damaged.insert(start, piece(random));
        case 1 -> damaged.delete(start, end);
        default -> damaged.insert(start, damaged.substring(start, end));
      }
    }
    return damaged.toString();
  }

  private static String piece(Random random) {
    return PIECES.get(random.nextInt(PIECES.size()));
  }
}
