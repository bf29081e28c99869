package dev.assay.internal.evidence.confidence;

import static java.util.stream.Collectors.joining;

import dev.assay.internal.support.json.Fingerprint;
import java.util.stream.Stream;

/** Names the scale of the scores, since a threshold means nothing on another. */
public final class SignalWeights {
  public static final String FINGERPRINT =
      Fingerprint.of(
          Stream.of(Signal.values())
              .map(signal -> signal + "=" + signal.weight)
              .collect(joining()));

  private SignalWeights() {}
}
