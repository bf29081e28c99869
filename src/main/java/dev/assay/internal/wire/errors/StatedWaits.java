package dev.assay.internal.wire.errors;

import dev.assay.internal.wire.ServerError;
import dev.assay.internal.wire.WireJson;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds how long a server asks to be left alone, wherever it says so. */
final class StatedWaits {
  private static final String NUMBER = "[0-9]{1,30}(?:\\.[0-9]{1,30})?";

  /** One term of "1m26.4s", "547ms" or "8 seconds". */
  private static final String TERM =
      "(" + NUMBER + ") ?(ms|millisecond|second|sec|s|minute|min|m|hour|h)s?(?![a-z])";

  private static final Pattern TERMS = Pattern.compile(TERM);
  private static final Pattern IN_MESSAGE =
      Pattern.compile("(?:try again|retry) (?:in|after) ((?:" + TERM + " ?){1,4})");

  /**
   * A larger number is a time since 1970 in seconds, or from a thousand times it in milliseconds.
   */
  private static final double FIRST_TIMESTAMP = 1e9;

  /** The most exact comes first: a limit's reset is when it is whole again, which may be later. */
  private static final List<Function<ServerError, Optional<Duration>>> PLACES =
      List.of(
          // The SDKs of OpenAI and Anthropic
          error -> header(error, "retry-after-ms").flatMap(millis -> spelled(millis + "ms")),
          error -> header(error, "retry-after").flatMap(StatedWaits::secondsOrDate),
          // Google's RetryInfo
          error -> spelled(WireJson.text(error.json().findPath("retryDelay"))),
          // OpenAI, Azure, Groq and OpenRouter: responses that their users have published
          StatedWaits::inMessage,
          error -> resetIfSpent(error, "-requests"),
          error -> reset(error, "-tokens"),
          error -> resetIfSpent(error, ""));

  private StatedWaits() {}

  static Optional<Duration> in(ServerError error) {
    return PLACES.stream().flatMap(place -> place.apply(error).stream()).findFirst();
  }

  private static Optional<Duration> inMessage(ServerError error) {
    Matcher said = IN_MESSAGE.matcher(error.searched());
    return said.find() ? spelled(said.group(1).strip()) : Optional.empty();
  }

  /** These headers come with every response, so a limit with something left is not the cause. */
  private static Optional<Duration> resetIfSpent(ServerError error, String limit) {
    boolean spent = header(error, "x-ratelimit-remaining" + limit).orElse("0").equals("0");
    return spent ? reset(error, limit) : Optional.empty();
  }

  private static Optional<Duration> reset(ServerError error, String limit) {
    return header(error, "x-ratelimit-reset" + limit)
        .filter(value -> error.status() == 429)
        .flatMap(
            value ->
                value.matches(NUMBER)
                    ? Optional.of(secondsOrTimestamp(Double.parseDouble(value)))
                    : spelled(value))
        .filter(wait -> wait.toMillis() > 0);
  }

  /** OpenRouter repeats the headers of the server behind it in the body. */
  private static Optional<String> header(ServerError error, String name) {
    return error
        .response()
        .header(name)
        .or(
            () ->
                error.json().at("/metadata/headers").properties().stream()
                    .filter(field -> field.getKey().equalsIgnoreCase(name))
                    .map(field -> field.getValue().asText())
                    .findFirst());
  }

  private static Duration secondsOrTimestamp(double number) {
    if (number < FIRST_TIMESTAMP) {
      return ofSeconds(number);
    }
    double seconds = number < FIRST_TIMESTAMP * 1_000 ? number : number / 1_000;
    return ofSeconds(seconds - System.currentTimeMillis() / 1e3);
  }

  private static Optional<Duration> secondsOrDate(String value) {
    try {
      Instant date = DateTimeFormatter.RFC_1123_DATE_TIME.parse(value, Instant::from);
      return Optional.of(Duration.between(Instant.now(), date));
    } catch (DateTimeParseException notADate) {
      return spelled(value.matches(NUMBER) ? value + "s" : value);
    }
  }

  /** The sum of the terms, if the text is nothing else. */
  private static Optional<Duration> spelled(String text) {
    if (text.isBlank() || !TERMS.matcher(text).replaceAll("").isBlank()) {
      return Optional.empty();
    }
    return Optional.of(
        ofSeconds(TERMS.matcher(text).results().mapToDouble(StatedWaits::seconds).sum()));
  }

  private static double seconds(MatchResult term) {
    return Double.parseDouble(term.group(1))
        * switch (term.group(2)) {
          case "ms", "millisecond" -> 0.001;
          case "m", "min", "minute" -> 60;
          case "h", "hour" -> 3_600;
          default -> 1;
        };
  }

  /** An absurd wait is cut to 292 years. */
  private static Duration ofSeconds(double seconds) {
    return Duration.ofNanos(Math.round(seconds * 1e9));
  }
}
