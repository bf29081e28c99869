package dev.assay.internal.engine;

import dev.assay.Forgiveness;
import dev.assay.Issue;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What is noted while one answer is read. */
public record Notes(Set<Forgiveness> forgiven, List<Issue> issues) {
  public Notes() {
    this(EnumSet.noneOf(Forgiveness.class), new ArrayList<>());
  }
}
