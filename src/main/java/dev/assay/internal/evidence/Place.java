package dev.assay.internal.evidence;

/** A stretch of a text, from {@code start} up to but not including {@code end}. */
public record Place(int start, int end) {
  int distanceTo(Place other) {
    return Math.max(0, Math.max(start - other.end, other.start - end));
  }
}
