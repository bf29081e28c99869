package dev.assay.internal.support.json;

import com.fasterxml.jackson.databind.JsonNode;

/** One thing wrong with a reply. The codes are part of the public contract. */
public record Problem(FieldPath path, String code, String detail) {
  public static final String NO_JSON = "no_json";
  public static final String SYNTAX = "syntax";
  public static final String AMBIGUOUS = "ambiguous";
  public static final String WRAPPING = "wrapping";
  public static final String TOO_LARGE = "too_large";
  public static final String MISSING = "missing";
  public static final String UNKNOWN_KEY = "unknown_key";
  public static final String REPEATED = "repeated";
  public static final String WRONG_TYPE = "wrong_type";
  public static final String INVALID_VALUE = "invalid_value";
  public static final String NOT_IN_SOURCE = "not_in_source";
  public static final String CONSTRUCTOR = "constructor";

  /** A problem with the reply as a whole. */
  public static Problem ofReply(String code, String detail) {
    return new Problem(FieldPath.ROOT, code, detail);
  }

  public static Problem missing(FieldPath path) {
    return new Problem(path, MISSING, "is required but missing");
  }

  public static Problem unknownKey(FieldPath path) {
    return new Problem(path, UNKNOWN_KEY, "is not a field of the schema; remove it");
  }

  /** Says what was wanted and what came, unless the parser already found fault with the value. */
  public static Problem expected(FieldPath path, String code, String wanted, JsonNode got) {
    Flaw flaw = Flaw.in(got);
    return flaw != null
        ? flaw.at(path)
        : new Problem(path, code, "expected " + wanted + ", got " + Json.describe(got));
  }
}
