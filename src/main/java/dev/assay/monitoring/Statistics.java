package dev.assay.monitoring;

import dev.assay.ExtractionEvent;
import dev.assay.ExtractionListener;
import dev.assay.Trace;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Counts results by model, schema and prompt, in bounded memory. One instance can listen to many
 * extractors. Thread-safe.
 *
 * <pre>{@code
 * Statistics statistics = Statistics.create();
 * Extractor<Invoice> watched = invoices.withListener(statistics);
 * statistics.byGroup().forEach((group, tally) -> System.out.println(group + ": " + tally));
 * }</pre>
 */
public final class Statistics implements ExtractionListener {
  private final Counts total = new Counts();
  private final Recent<Group, Counts> groups = new Recent<>();

  private Statistics() {}

  /** Statistics that have counted nothing yet. */
  public static Statistics create() {
    return new Statistics();
  }

  @Override
  public void onResult(ExtractionEvent.Finished event) {
    add(new Group(event.trace()), Sample.of(event.result()));
  }

  private synchronized void add(Group group, Sample sample) {
    total.add(sample);
    groups.get(group, Counts::new).add(sample);
  }

  /** Everything so far, with the groups that have been dropped. */
  public synchronized Tally total() {
    return new Tally(total);
  }

  /**
   * An immutable snapshot of the 1,000 groups that last had a result, in the order of their names.
   */
  public synchronized Map<Group, Tally> byGroup() {
    Map<Group, Tally> snapshot = new LinkedHashMap<>();
    groups.all().entrySet().stream()
        .sorted(Map.Entry.comparingByKey(Comparator.comparing(Group::toString)))
        .forEachOrdered(entry -> snapshot.put(entry.getKey(), new Tally(entry.getValue())));
    return Collections.unmodifiableMap(snapshot);
  }

  /** The total. Safe to log. */
  @Override
  public String toString() {
    return "Statistics[" + total() + "]";
  }

  /** The model, schema and prompt that some extractions share. Immutable. */
  public static final class Group {
    private final String model;
    private final String schemaName;
    private final Optional<String> schemaVersion;
    private final String schemaFingerprint;
    private final String promptFingerprint;

    private Group(Trace trace) {
      this.model = trace.model();
      this.schemaName = trace.schemaName();
      this.schemaVersion = trace.schemaVersion();
      this.schemaFingerprint = trace.schemaFingerprint();
      this.promptFingerprint = trace.promptFingerprint();
    }

    /**
     * As {@link Trace#model()}: after a fallback, the whole extraction counts for the last model.
     */
    public String model() {
      return model;
    }

    /** As {@link Trace#schemaName()}. */
    public String schemaName() {
      return schemaName;
    }

    /** As {@link Trace#schemaVersion()}. */
    public Optional<String> schemaVersion() {
      return schemaVersion;
    }

    /** As {@link Trace#schemaFingerprint()}. */
    public String schemaFingerprint() {
      return schemaFingerprint;
    }

    /** As {@link Trace#promptFingerprint()}. */
    public String promptFingerprint() {
      return promptFingerprint;
    }

    private List<Object> parts() {
      return List.of(model, schemaName, schemaVersion, schemaFingerprint, promptFingerprint);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Group that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
      return parts().hashCode();
    }

    @Override
    public String toString() {
      return schemaName
          + schemaVersion.map(version -> " version " + version).orElse("")
          + " (schema "
          + schemaFingerprint
          + ", prompt "
          + promptFingerprint
          + ") from "
          + model;
    }
  }
}
