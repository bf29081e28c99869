package dev.assay.internal.examples;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Input;
import dev.assay.internal.storage.LabelledRow;
import dev.assay.internal.storage.RowWriter;
import dev.assay.internal.support.json.Fingerprint;
import dev.assay.internal.support.json.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The rows of a file, with an index, as corrections change them. Thread-safe. */
public final class ExampleFile {
  private final Path file;
  private final RowWriter writer;
  private final ReadWriteLock lock = new ReentrantReadWriteLock();
  private final WordIndex index = new WordIndex();

  /** By their numbers in the index, which rise with each row. */
  private final NavigableMap<Integer, LabelledRow> rows = new TreeMap<>();

  private final Map<String, Integer> byId = new HashMap<>();
  private final Map<List<String>, Integer> byInput = new HashMap<>();
  private int numbered;

  public ExampleFile(Path file, List<LabelledRow> rowsInIt) {
    this.file = file;
    this.writer = new RowWriter(file);
    rowsInIt.forEach(this::put);
  }

  /**
   * An input without an id takes that of the row which it replaces, or else one made of its text.
   * So does one whose id is only its document's name and is taken, as many files share a name.
   */
  public LabelledRow rowOf(Input input, @Nullable Path document, JsonNode expected) {
    String name = document == null ? null : String.valueOf(document.getFileName());
    String id =
        input
            .id()
            .filter(own -> !own.equals(name) || reading(() -> !byId.containsKey(own)))
            .or(() -> rowFor(input).map(LabelledRow::id))
            .orElseGet(() -> Fingerprint.of(Json.tree(LabelledRow.keyOf(input)).toString()));
    Input plain = Input.of(input.text()).withId(id);
    return new LabelledRow(
        id,
        input.context().map(plain::withContext).orElse(plain),
        expected,
        file + ", row " + Json.quote(id));
  }

  /** Searches go on while the row is written, and see it once it is on disk. */
  public synchronized void add(LabelledRow row, @Nullable Path document) throws IOException {
    writer.add(row, document);
    lock.writeLock().lock();
    try {
      put(row);
    } finally {
      lock.writeLock().unlock();
    }
  }

  private void put(LabelledRow row) {
    remove(byId.get(row.id()));
    remove(byInput.get(LabelledRow.keyOf(row.input())));
    index.add(new Words(row.input().text()));
    byId.put(row.id(), numbered);
    byInput.put(LabelledRow.keyOf(row.input()), numbered);
    rows.put(numbered++, row);
  }

  private void remove(@Nullable Integer number) {
    if (number != null) {
      LabelledRow row = requireNonNull(rows.remove(number));
      byId.remove(row.id());
      byInput.remove(LabelledRow.keyOf(row.input()));
      index.remove(number);
    }
  }

  public int size() {
    return reading(rows::size);
  }

  List<LabelledRow> rows() {
    return reading(() -> List.copyOf(rows.values()));
  }

  /**
   * The allowed rows that are most like an input, the nearest first. If too few share a word with
   * it, the newest follow, since any row shows the form of an answer.
   */
  List<LabelledRow> nearest(Input input, int most, Predicate<LabelledRow> allowed) {
    Words words = new Words(input.text());
    return reading(
        () -> {
          Set<LabelledRow> found = new LinkedHashSet<>();
          rowFor(input).filter(allowed).ifPresent(found::add);
          index.nearest(words, most, rows::containsKey).stream()
              .map(rows::get)
              .filter(allowed)
              .forEach(found::add);
          Iterator<LabelledRow> newest = rows.descendingMap().values().iterator();
          while (found.size() < most && newest.hasNext()) {
            Optional.of(newest.next()).filter(allowed).ifPresent(found::add);
          }
          return List.copyOf(found);
        });
  }

  private Optional<LabelledRow> rowFor(Input input) {
    return reading(() -> Optional.ofNullable(byInput.get(LabelledRow.keyOf(input))).map(rows::get));
  }

  private <R> R reading(Supplier<R> work) {
    lock.readLock().lock();
    try {
      return work.get();
    } finally {
      lock.readLock().unlock();
    }
  }
}
