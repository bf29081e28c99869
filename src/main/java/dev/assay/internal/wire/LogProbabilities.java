package dev.assay.internal.wire;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.provider.TokenProbability;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the wire formats share in asking for token probabilities, and in reading them. */
public final class LogProbabilities {
  private static final Set<Integer> REFUSALS = Set.of(400, 403, 404, 422, 501);

  private LogProbabilities() {}

  /**
   * The tokens of these entries, each with its log-probability under that key. None if any entry is
   * unreadable, since the rest would not spell the reply.
   */
  public static List<TokenProbability> read(Iterable<JsonNode> entries, String key) {
    List<TokenProbability> tokens = new ArrayList<>();
    for (JsonNode entry : entries) {
      double logProbability = WireJson.decimal(entry.path(key));
      if (Double.isNaN(logProbability)) {
        return List.of();
      }
      JsonNode listed = entry.path("bytes");
      byte[] bytes = new byte[listed.isArray() ? listed.size() : 0];
      for (int i = 0; i < bytes.length; i++) {
        bytes[i] = (byte) listed.get(i).intValue();
      }
      tokens.add(
          listed.isArray()
              ? TokenProbability.of(bytes, logProbability)
              : TokenProbability.of(WireJson.text(entry.path("token")), logProbability));
    }
    return tokens;
  }

  /** A server that names them in an error is not asked for them again. */
  public static Optional<Adjustment> ifNamedIn(ServerError error, ApiCall call) {
    boolean named = error.mentions("logprob", "log_prob") || error.param().contains("logprob");
    return Optional.of(Adjustment.NO_LOGPROBS).filter(unused -> named && call.asksForLogprobs());
  }

  /** A refusal that says too little may be about them too, as a router's "no endpoints" is. */
  public static Optional<Adjustment> ifSuspectIn(ServerError error, ApiCall call) {
    return Optional.of(Adjustment.NO_LOGPROBS_ONCE)
        .filter(unused -> REFUSALS.contains(error.status()) && call.asksForLogprobs());
  }
}
