package dev.assay.support;

import dev.assay.Extraction;
import dev.assay.ExtractionStream;
import dev.assay.Extractor;
import dev.assay.StreamEvent;
import java.util.ArrayList;
import java.util.List;

/** A stream that was read to its end. */
public record Watched<T>(List<StreamEvent> events, Extraction<T> result) {
  public static <T> Watched<T> watch(Extractor<T> extractor, String text) {
    try (ExtractionStream<T> stream = extractor.stream(text)) {
      List<StreamEvent> events = new ArrayList<>();
      stream.forEach(events::add);
      return new Watched<>(events, stream.result());
    }
  }

  public static <T> Watched<T> watch(Extractor<T> extractor) {
    return watch(extractor, "a text");
  }

  /** The text in pieces of this many characters. */
  public static String[] chunks(String text, int size) {
    List<String> chunks = new ArrayList<>();
    for (int at = 0; at < text.length(); at += size) {
      chunks.add(text.substring(at, Math.min(text.length(), at + size)));
    }
    return chunks.toArray(String[]::new);
  }

  /** The value of each element, and the word "discard" for each of those, in order. */
  public List<Object> story() {
    return events.stream()
        .filter(event -> !(event instanceof StreamEvent.Snapshot))
        .map(event -> event instanceof StreamEvent.Element element ? element.value() : "discard")
        .toList();
  }

  public <E extends StreamEvent> List<E> all(Class<E> kind) {
    return events.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** Each snapshot's JSON, with apostrophes in place of quotes. */
  public List<String> snapshots() {
    return all(StreamEvent.Snapshot.class).stream()
        .map(snapshot -> snapshot.json().replace('"', '\''))
        .toList();
  }
}
