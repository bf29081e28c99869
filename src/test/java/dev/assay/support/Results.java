package dev.assay.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extraction;
import dev.assay.ExtractionError;
import dev.assay.Extractor;
import dev.assay.Issue;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Request;
import dev.assay.testing.FakeProvider;
import java.util.List;

/** Short ways to run an extractor on scripted replies, and to look at what came of it. */
public final class Results {
  private Results() {}

  /** JSON written with apostrophes in place of quotes. */
  public static String json(String apostrophes) {
    return apostrophes.replace('\'', '"');
  }

  public static JsonNode tree(String json) {
    try {
      return Json.read(json);
    } catch (JsonProcessingException e) {
      throw new AssertionError("Not JSON: " + json, e);
    }
  }

  public static JsonNode schemaOf(Extractor<?> extractor) {
    return tree(extractor.jsonSchema());
  }

  /** One attempt, with this reply. */
  public static <T> Extraction<T> once(Extractor<T> extractor, String reply) {
    return extractor
        .withProvider(FakeProvider.replying(reply))
        .withMaxAttempts(1)
        .extract("a text");
  }

  /** The value of a reply written with apostrophes, which must pass. */
  public static <T> T accepted(Extractor<T> extractor, String reply) {
    return once(extractor, json(reply))
        .orElseGet(
            error -> {
              throw new AssertionError(error.message(), error.cause().orElse(null));
            });
  }

  /** The messages of the issues in a reply written with apostrophes, which must be rejected. */
  public static List<String> issuesOf(Extractor<?> extractor, String reply) {
    ExtractionError error = errorOf(once(extractor, json(reply)));
    assertThat(error.kind()).as(error.message()).isEqualTo(ExtractionError.Kind.INVALID_OUTPUT);
    return error.issues().stream().map(Issue::message).toList();
  }

  public static ExtractionError errorOf(Extraction<?> result) {
    if (result instanceof Extraction.Failure<?> failure) {
      return failure.error();
    }
    throw new AssertionError("Expected a failure, got " + result.orElseThrow());
  }

  public static String lastMessage(Request request) {
    return request.messages().get(request.messages().size() - 1).text();
  }
}
