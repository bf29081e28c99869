package dev.assay.internal.support.json;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Issue;

/** Makes an {@link Issue}, whose constructor is not public. The codes are part of the contract. */
public interface IssueFactory {
  String NO_JSON = "no_json";
  String SYNTAX = "syntax";
  String AMBIGUOUS = "ambiguous";
  String WRAPPING = "wrapping";
  String TOO_LARGE = "too_large";
  String MISSING = "missing";
  String UNKNOWN_KEY = "unknown_key";
  String REPEATED = "repeated";
  String WRONG_TYPE = "wrong_type";
  String INVALID_VALUE = "invalid_value";
  String NOT_IN_SOURCE = "not_in_source";
  String CONSTRUCTOR = "constructor";

  Issue issue(FieldPath path, String code, String detail);

  /** An issue with the reply as a whole. */
  default Issue ofReply(String code, String detail) {
    return issue(FieldPath.ROOT, code, detail);
  }

  default Issue missing(FieldPath path) {
    return issue(path, MISSING, "is required but missing");
  }

  default Issue unknownKey(FieldPath path) {
    return issue(path, UNKNOWN_KEY, "is not a field of the schema; remove it");
  }

  /** Says what was wanted and what came, unless the parser already found fault with the value. */
  default Issue expected(FieldPath path, String code, String wanted, JsonNode got) {
    Flaw flaw = Flaw.in(got);
    return flaw != null
        ? flaw.at(path, this)
        : issue(path, code, "expected " + wanted + ", got " + Json.describe(got));
  }
}
