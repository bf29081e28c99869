package dev.assay;

import dev.assay.internal.support.json.Json;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One thing that was wrong with a reply. Immutable. */
public final class Issue {
  private static final Pattern LINE_BREAKS = Pattern.compile("[\\p{Cc}\\u2028\\u2029]+");
  private static final Pattern INDEX = Pattern.compile("\\[[0-9]+]");
  private static final int LONGEST_DETAIL = 2_000;

  private final String path;
  private final String declaredPath;
  private final String code;
  private final String detail;

  Issue(String path, String declaredPath, String code, String detail) {
    this.path = oneLine(path);
    this.declaredPath = oneLine(declaredPath);
    this.code = code;
    this.detail = oneLine(Json.shorten(detail, LONGEST_DETAIL));
  }

  private static String oneLine(String text) {
    return LINE_BREAKS.matcher(text).replaceAll(" ");
  }

  String declaredPath() {
    return declaredPath;
  }

  String detail() {
    return detail;
  }

  /**
   * Where, in the names that the JSON uses: {@code lines[2].quantity}. Empty for the whole reply.
   */
  public String path() {
    return path;
  }

  /**
   * The path as the schema declares it, to count by: {@code lines[].quantity}. A key that the model
   * chose, in a map or by mistake, is {@code *}, so this is safe to log.
   */
  public String field() {
    return INDEX.matcher(declaredPath).replaceAll("[]");
  }

  /**
   * Which rule, in a word that is safe to match on. It is the simple name of a constraint's
   * annotation ({@code Min}), a keyword of a run-time schema, or one of {@code no_json}, {@code
   * syntax}, {@code ambiguous}, {@code wrapping}, {@code too_large}, {@code missing}, {@code
   * unknown_key}, {@code repeated}, {@code wrong_type}, {@code invalid_value}, {@code
   * not_in_source}, {@code constructor} and {@code check}. A review policy gives {@code
   * low_confidence} and {@code uncalibrated}, and an e-mail {@code attachment_not_read}. More may
   * be added.
   */
  public String code() {
    return code;
  }

  /**
   * The line that the model is shown: {@code lines[2].quantity: expected a whole number, got 2.5}.
   * It may quote the reply, and its wording may change.
   */
  public String message() {
    return path.isEmpty() ? detail : path + ": " + detail;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Issue that
        && path.equals(that.path)
        && code.equals(that.code)
        && detail.equals(that.detail);
  }

  @Override
  public int hashCode() {
    return Objects.hash(path, code, detail);
  }

  /** The code and the declared path, and nothing that the model wrote. Safe to log. */
  @Override
  public String toString() {
    return declaredPath.isEmpty() ? code : code + " at " + declaredPath;
  }
}
