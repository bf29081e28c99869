package dev.assay.internal.storage.recording;

import static java.util.stream.Collectors.joining;

import dev.assay.internal.support.json.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** The parts in which a request differs from a recorded one. */
record Mismatch(List<Part> parts) {
  private static final int CONTEXT = 30;
  private static final int LONGEST_EXCERPT = 200;

  static Mismatch between(Question recorded, Question requested) {
    Map<String, String> was = recorded.parts();
    Map<String, String> is = requested.parts();
    return new Mismatch(
        Stream.concat(is.keySet().stream(), was.keySet().stream())
            .distinct()
            .filter(name -> !Objects.equals(was.get(name), is.get(name)))
            .map(name -> new Part(name, was.getOrDefault(name, ""), is.getOrDefault(name, "")))
            .toList());
  }

  /** Each part adds the share of it that differs, so a long prompt does not outweigh the input. */
  double distance() {
    return parts.stream().mapToDouble(Part::distance).sum();
  }

  @Override
  public String toString() {
    return parts.stream().map(Part::toString).collect(joining("\n"));
  }

  record Part(String name, String recorded, String requested) {
    private int sharedStart() {
      return Math.max(0, Arrays.mismatch(recorded.toCharArray(), requested.toCharArray()));
    }

    private int sharedEnd() {
      int most = Math.min(recorded.length(), requested.length()) - sharedStart();
      int shared = 0;
      while (shared < most
          && recorded.charAt(recorded.length() - 1 - shared)
              == requested.charAt(requested.length() - 1 - shared)) {
        shared++;
      }
      return shared;
    }

    double distance() {
      return 1
          - (sharedStart() + sharedEnd()) / (1.0 + Math.max(recorded.length(), requested.length()));
    }

    @Override
    public String toString() {
      return "  "
          + name
          + "\n    recorded:  "
          + excerpt(recorded)
          + "\n    requested: "
          + excerpt(requested);
    }

    /** Quoted, so that a difference in white space or line endings shows. */
    private String excerpt(String text) {
      int from = Math.max(0, sharedStart() - CONTEXT);
      int to = Math.min(text.length() - Math.max(0, sharedEnd() - CONTEXT), from + LONGEST_EXCERPT);
      return (from > 0 ? "…" : "")
          + Json.quote(text.substring(from, to))
          + (to < text.length() ? "…" : "");
    }
  }
}
