package dev.assay.internal.wire.http;

import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.regex.Pattern;
import okhttp3.Headers;

/** A whole response. */
public record Response(int status, Headers headers, String body) {
  private static final Pattern NUMBER = Pattern.compile("[0-9]+(\\.[0-9]+)?");

  public Response withBody(String other) {
    return new Response(status, headers, other);
  }

  public boolean isSuccess() {
    return status / 100 == 2;
  }

  public Optional<String> header(String name) {
    return headers.values(name).stream().findFirst();
  }

  /** The wait that the headers ask for, in milliseconds, in seconds or as a date. */
  public Optional<Duration> retryAfter() {
    return header("retry-after-ms")
        .flatMap(millis -> duration(millis, ChronoUnit.MILLIS))
        .or(() -> header("retry-after").flatMap(Response::secondsOrDate));
  }

  /** Reads a number of units that may have a fraction. An absurd one is cut to 292 years. */
  public static Optional<Duration> duration(String number, ChronoUnit unit) {
    return Optional.of(number)
        .filter(NUMBER.asMatchPredicate())
        .map(text -> Math.round(Double.parseDouble(text) * unit.getDuration().toNanos()))
        .map(Duration::ofNanos);
  }

  private static Optional<Duration> secondsOrDate(String value) {
    try {
      Instant date = DateTimeFormatter.RFC_1123_DATE_TIME.parse(value, Instant::from);
      return Optional.of(Duration.between(Instant.now(), date));
    } catch (DateTimeParseException notADate) {
      return duration(value, ChronoUnit.SECONDS);
    }
  }

  /** Leaves out the headers and the body, which may hold secrets or personal data. */
  @Override
  public String toString() {
    return "HTTP " + status;
  }
}
