package dev.assay.internal.wire.batch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.wire.WireJson;
import dev.assay.internal.wire.client.BatchClient;
import dev.assay.internal.wire.http.Address;
import dev.assay.provider.ProviderException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * An account's batches, which both vendors list in pages, newest first.
 *
 * @param cursor the parameter that names the last batch of the page before
 */
record Listing(
    BatchClient client, Address address, String cursor, Function<JsonNode, Instant> createdAt) {
  /** How far our clock may be ahead of the vendor's. */
  private static final Duration CLOCK_SKEW = Duration.ofDays(1);

  List<JsonNode> since(Instant time, Predicate<JsonNode> wanted)
      throws IOException, InterruptedException, ProviderException {
    Address first = address.with(Map.of("limit", "100"));
    List<JsonNode> found = new ArrayList<>();
    String last = "";
    while (true) {
      Address next = last.isEmpty() ? first : first.with(Map.of(cursor, last));
      JsonNode page = client.send(next, null, BatchClient.SHORT_CALL, "data");
      String before = last;
      for (JsonNode batch : page.path("data")) {
        if (createdAt.apply(batch).isBefore(time.minus(CLOCK_SKEW))) {
          return found;
        }
        if (wanted.test(batch)) {
          found.add(batch);
        }
        last = WireJson.text(batch.path("id"));
      }
      if (!page.path("has_more").asBoolean()) {
        return found;
      }
      if (last.equals(before)) {
        throw new IOException("The list of batches has more, but its next page is the same");
      }
    }
  }
}
