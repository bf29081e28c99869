package dev.assay.internal.document;

import static dev.assay.document.DocumentException.Kind.INTERRUPTED;
import static dev.assay.document.DocumentException.Kind.TIMEOUT;
import static dev.assay.document.DocumentException.Kind.TOO_LARGE;

import dev.assay.document.DocumentException;
import java.time.Duration;
import java.util.Locale;

/** Holds the reading of one file, with all that is attached to it, to its settings. */
public final class ReadLimits {
  private final ReadSettings settings;
  private final long started = System.nanoTime();
  private long unpacked;

  public ReadLimits(ReadSettings settings) {
    this.settings = settings;
  }

  public ReadSettings settings() {
    return settings;
  }

  public void checkBytes(long bytes) {
    check(bytes, settings.max().bytes(), "The file has more than %,d bytes", "withMaxBytes");
  }

  /** Counts bytes that came out of a compressed stream. */
  public void addUnpacked(long bytes) {
    unpacked += bytes;
    check(
        unpacked,
        settings.max().unpackedBytes(),
        "The file unpacks to more than %,d bytes",
        "withMaxUnpackedBytes");
    checkTime();
  }

  public void checkCharacters(long count) {
    check(
        count,
        settings.max().characters(),
        "The text has more than %,d characters",
        "withMaxCharacters");
  }

  public void checkPages(int count) {
    check(count, settings.max().pages(), "The file has more than %,d pages", "withMaxPages");
    checkTime();
  }

  /** Checks an image's declared size, before it is decoded. */
  public void checkPixels(long width, long height) {
    check(
        width * height,
        settings.max().pixels(),
        "An image has more than %,d pixels",
        "withMaxPixels");
  }

  /** Ends the reading if its time is up, or its thread was interrupted. */
  public void checkTime() {
    if (Thread.currentThread().isInterrupted()) {
      throw interrupted();
    }
    if (timeLeft().isNegative()) {
      throw timedOut();
    }
  }

  public static DocumentException interrupted() {
    return new DocumentException(INTERRUPTED, "The reading was interrupted", null);
  }

  public Duration timeLeft() {
    return settings.timeout().minusNanos(System.nanoTime() - started);
  }

  public DocumentException timedOut() {
    return new DocumentException(
        TIMEOUT,
        "The reading took more than %s ms; see DocumentOptions.withTimeout"
            .formatted(settings.timeout().toMillis()),
        null);
  }

  private static void check(long amount, long limit, String problem, String setting) {
    if (amount > limit) {
      throw new DocumentException(
          TOO_LARGE,
          String.format(Locale.ROOT, problem, limit) + "; see DocumentOptions." + setting,
          null);
    }
  }
}
