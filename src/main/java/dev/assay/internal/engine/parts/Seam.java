package dev.assay.internal.engine.parts;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.internal.support.json.Differences;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.BiPredicate;

/**
 * Where the lists of two neighbouring parts meet. An element that both have is one element only as
 * often as their overlap has it, so two equal lines of the source stay two.
 */
final class Seam {
  private final List<JsonNode> before;
  private final List<JsonNode> after;
  private final BitSet tail;
  private final BitSet head;
  private final List<JsonNode> joined = new ArrayList<>();
  private int takenBefore;
  private int takenAfter;

  private Seam(Piece earlier, List<JsonNode> before, Piece later) {
    int shared = earlier.overlapWith(later);
    this.before = before;
    this.after = Json.elements(later.json()).toList();
    Overlap end = Overlap.atEnd(earlier.source(), before, shared);
    Overlap start = Overlap.atStart(later.source(), after, shared);
    this.tail = end.held(start);
    this.head = start.held(end);
  }

  /** The lists of all the pieces as one, in the order of the source. */
  static List<JsonNode> join(List<Piece> lists) {
    List<JsonNode> merged = new ArrayList<>(Json.elements(lists.get(0).json()).toList());
    for (int i = 1; i < lists.size(); i++) {
      Piece earlier = lists.get(i - 1);
      List<JsonNode> end = merged.subList(merged.size() - earlier.json().size(), merged.size());
      List<JsonNode> joined = new Seam(earlier, end, lists.get(i)).join();
      end.clear();
      merged.addAll(joined);
    }
    return merged;
  }

  private List<JsonNode> join() {
    for (int i = head.nextSetBit(0); i >= 0; i = head.nextSetBit(i + 1)) {
      int twin = tail.nextSetBit(takenBefore);
      while (twin >= 0 && !Differences.between(before.get(twin), after.get(i)).isEmpty()) {
        twin = tail.nextSetBit(twin + 1);
      }
      if (twin >= 0) {
        takeUpTo(twin, i);
        joined.add(before.get(takenBefore++));
        takenAfter++;
      }
    }
    takeUpTo(before.size(), after.size());
    return joined;
  }

  /** Takes the elements that have no twin, but for one that the edge of a part has cut short. */
  private void takeUpTo(int endBefore, int endAfter) {
    List<JsonNode> left = before.subList(takenBefore, endBefore);
    List<JsonNode> right = after.subList(takenAfter, endAfter);
    if (!left.isEmpty() && !right.isEmpty()) {
      JsonNode last = left.get(left.size() - 1);
      if (endBefore == before.size()
          && tail.get(endBefore - 1)
          && isCutFrom(last, right.get(0), Seam::begins)) {
        left = left.subList(0, left.size() - 1);
      } else if (takenAfter == 0 && head.get(0) && isCutFrom(right.get(0), last, Seam::ends)) {
        right = right.subList(1, right.size());
      }
    }
    joined.addAll(left);
    joined.addAll(right);
    takenBefore = endBefore;
    takenAfter = endAfter;
  }

  /** Whether the fragment is the whole with some of its fields left empty, or its texts cut. */
  private static boolean isCutFrom(
      JsonNode fragment, JsonNode whole, BiPredicate<String, String> isCutText) {
    List<FieldPath> differences = Differences.between(fragment, whole);
    return !differences.isEmpty()
        && differences.stream()
            .allMatch(
                path -> {
                  JsonNode less = path.in(fragment);
                  JsonNode more = path.in(whole);
                  return (less.isTextual() && more.isTextual() && !less.equals(more))
                      ? isCutText.test(less.textValue(), more.textValue())
                      : Json.isNothing(less);
                });
  }

  private static boolean begins(String words, String text) {
    return text.startsWith(words) && !Character.isLetterOrDigit(text.charAt(words.length()));
  }

  private static boolean ends(String words, String text) {
    return text.endsWith(words)
        && !Character.isLetterOrDigit(text.charAt(text.length() - words.length() - 1));
  }
}
