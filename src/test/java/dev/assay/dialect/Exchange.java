package dev.assay.dialect;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Dialect;
import dev.assay.provider.Mode;
import dev.assay.provider.Request;
import dev.assay.testing.FakeProvider;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;

/** One extraction from a scripted model that speaks a dialect. Scripts use ' for ". */
record Exchange<T>(Extraction<T> result, List<Request> requests) {
  static Capabilities everyMode(Dialect dialect) {
    return Capabilities.of("model", Mode.STRICT_SCHEMA, Mode.values())
        .withDialect(dialect)
        .withShowsSchema(true);
  }

  static <T> Exchange<T> of(Extractor<T> extractor, Dialect dialect, String... replies) {
    FakeProvider model =
        FakeProvider.replying(Stream.of(replies).map(Exchange::json).toArray(String[]::new))
            .offering(everyMode(dialect));
    Extraction<T> result =
        extractor.withProvider(model).withMaxAttempts(replies.length).extract("text");
    return new Exchange<>(result, model.requests());
  }

  /** An exchange for the sake of what is sent. */
  static Exchange<Object> ofSchema(String schema, Dialect dialect) {
    return of(Extractor.ofSchema(json(schema)), dialect, "{}");
  }

  static String json(String singleQuoted) {
    return singleQuoted.replace('\'', '"');
  }

  static JsonNode tree(String json) {
    try {
      return Json.read(json);
    } catch (JsonProcessingException e) {
      throw new UncheckedIOException(e);
    }
  }

  T value() {
    return result.orElseThrow();
  }

  Mode mode() {
    return requests.get(0).mode();
  }

  JsonNode sent() {
    return tree(requests.get(0).schema());
  }

  /** The schema sent for a property of the root, with ' for ". */
  String sent(String property) {
    return sent().path("properties").path(property).toString().replace('"', '\'');
  }

  List<String> firstIssues() {
    return result.trace().attempts().get(0).issues().stream()
        .map(issue -> issue.path() + " " + issue.code())
        .toList();
  }

  List<String> reasons() {
    return result.trace().stepDowns().stream().map(step -> step.reason()).toList();
  }
}
