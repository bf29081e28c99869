package dev.assay.internal.evidence.confidence;

import static dev.assay.internal.evidence.confidence.Signals.when;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Span;
import dev.assay.internal.evidence.Answer;
import dev.assay.internal.evidence.Evidence;
import dev.assay.internal.evidence.Leaf;
import dev.assay.internal.evidence.Leaves;
import dev.assay.internal.evidence.Mentions;
import dev.assay.internal.evidence.Source;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What the input's text says of each value: whether it is there, and how plainly. */
final class SourceSignals implements Signals {
  /** The line before a value, and the line after it, if that is a run of phrases with no label. */
  private static final Pattern RUN_BEFORE = Pattern.compile("(?:\\A|\\n)[^\\n:]*,[^\\n:]*\\n?\\z");

  private static final Pattern RUN_AFTER =
      Pattern.compile("[^\\n:]{0,2}\\n?[^\\n:]*,[^\\n:]*(?:\\n|\\z)");
  private static final int LONGEST_LINE = 100;

  private final Source source;
  private final Mentions mentions;
  private final Map<String, Leaf> leaves = new HashMap<>();
  private final Map<String, Span> places;
  private final BitSet claimedTwice = new BitSet();
  private final Map<JsonNode, Set<String>> fieldsByChoice = new HashMap<>();

  SourceSignals(Answer answer, Source source) {
    this.source = source;
    this.mentions = new Mentions(source);
    List<Leaf> all = Leaves.of(answer.json(), answer.tree());
    all.forEach(leaf -> leaves.put(leaf.path().toString(), leaf));
    this.places = Evidence.of(all, source);
    BitSet claimed = new BitSet();
    for (Span place : places.values()) {
      claimed.get(place.start(), place.end()).stream()
          .forEach(at -> claimedTwice.set(place.start() + at));
      claimed.set(place.start(), place.end());
    }
    for (Slot slot : Slot.allIn(answer.json(), answer.tree())) {
      slot.choices()
          .forEach(
              choice ->
                  fieldsByChoice
                      .computeIfAbsent(choice, unused -> new HashSet<>())
                      .add(slot.name()));
    }
  }

  @Override
  public Map<Signal, Double> of(Slot slot) {
    if (slot.isEmpty()) {
      return Map.of(
          Signal.OVERLOOKED, Math.max(mentions.shareOf(slot.name()), mostNamedOtherChoice(slot)));
    }
    if (slot.value().isBoolean()) {
      return Map.of(
          Signal.BOOLEAN,
          1.0,
          Signal.POLARITY,
          (double) mentions.polarityOf(slot.name()) * (slot.value().booleanValue() ? 1 : -1));
    }
    Leaf leaf = leafAt(slot);
    Span place = placeOf(slot);
    Map<Signal, Double> signals = new EnumMap<>(Signal.class);
    if (leaf != null && place != null) {
      signals.put(Signal.LABELLED, Math.min(1, mentions.labelOf(leaf)));
      signals.put(
          Signal.SHARED_PLACE,
          claimedTwice.get(place.start(), place.end()).cardinality() / lengthOf(place));
    }
    if (!slot.choices().isEmpty()) {
      signals.putAll(ofChoice(slot));
    } else if (leaf != null && place != null) {
      signals.putAll(
          leaf.kind() == Leaf.Kind.TEXT ? ofText(leaf, place) : ofNumberOrDate(leaf, place));
    } else if (leaf != null) {
      signals.put(Signal.NOT_IN_SOURCE, 1.0);
    }
    return signals;
  }

  @Nullable Leaf leafAt(Slot slot) {
    return leaves.get(slot.path().toString());
  }

  @Nullable Span placeOf(Slot slot) {
    return places.get(slot.path().toString());
  }

  private Map<Signal, Double> ofChoice(Slot slot) {
    boolean isAmbiguous =
        mostNamedOtherChoice(slot) == 1
            || fieldsByChoice.getOrDefault(slot.value(), Set.of()).size() > 1;
    return Map.of(
        Signal.NAMED,
        mentions.shareOf(slot.value().asText()),
        Signal.AMBIGUOUS_CHOICE,
        when(isAmbiguous));
  }

  private double mostNamedOtherChoice(Slot slot) {
    return slot.choices().stream()
        .filter(
            choice ->
                choice.isTextual() && !choice.asText().equalsIgnoreCase(slot.value().asText()))
        .mapToDouble(choice -> mentions.shareOf(choice.asText()))
        .max()
        .orElse(0);
  }

  private Map<Signal, Double> ofText(Leaf leaf, Span place) {
    String text = source.text();
    double line = lengthOf(source.lineAround(place));
    // A line may end in a stop or a carriage return, which is no part of the value.
    boolean fillsLines = line < text.length() - 2 && lengthOf(place) >= line - 2;
    int from = Math.max(0, place.start() - LONGEST_LINE);
    int to = Math.min(text.length(), place.end() + LONGEST_LINE);
    boolean isCutOff =
        line < text.length() - 2
            && place.text().contains(",")
            && (RUN_BEFORE.matcher(text).region(from, place.start()).find()
                || RUN_AFTER.matcher(text).region(place.end(), to).lookingAt());
    long words = place.text().chars().filter(Character::isWhitespace).count();
    return Map.of(
        Signal.WHOLE_LINES,
        when(fillsLines),
        Signal.CUT_OFF,
        when(isCutOff),
        Signal.LONG,
        words / (words + 6.0),
        Signal.MOST_OF_TEXT,
        lengthOf(place) / text.length(),
        Signal.DESCRIBED,
        when(mentions.isInDescription(leaf)));
  }

  private Map<Signal, Double> ofNumberOrDate(Leaf leaf, Span place) {
    int rivals = mentions.rivalsOf(leaf);
    return Map.of(
        Signal.RIVALS, rivals / (rivals + 5.0),
        Signal.REPEATED, place.otherMatches() / (place.otherMatches() + 1.0));
  }

  private static double lengthOf(Span span) {
    return Math.max(1, span.end() - span.start());
  }
}
