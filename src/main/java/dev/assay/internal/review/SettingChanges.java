package dev.assay.internal.review;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Compares what {@code Extractor.settings()} gave for two extractors. */
public final class SettingChanges {
  private SettingChanges() {}

  /** A line for each setting that differs: {@code grounding: was the default, is on}. */
  public static List<String> between(Map<String, String> before, Map<String, String> after) {
    return Stream.concat(before.keySet().stream(), after.keySet().stream())
        .distinct()
        .sorted()
        .filter(name -> !Objects.equals(before.get(name), after.get(name)))
        .map(
            name ->
                name
                    + ": was "
                    + before.getOrDefault(name, "the default")
                    + ", is "
                    + after.getOrDefault(name, "the default"))
        .toList();
  }
}
