package dev.assay.internal.engine.settings;

import dev.assay.Check;
import dev.assay.Forgiveness;
import dev.assay.internal.evidence.Exemption;
import dev.assay.internal.support.json.StrictParser;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What a reply must be like, besides meeting the schema. */
public record Acceptance<T>(
    List<Check<? super T>> checks,
    Set<Forgiveness> forgiveness,
    boolean groundsEverything,
    List<Exemption> exemptions,
    StrictParser parser) {

  static <T> Acceptance<T> defaults() {
    return new Acceptance<>(
        List.of(),
        EnumSet.complementOf(EnumSet.of(Forgiveness.LOOSE_SYNTAX)),
        false,
        List.of(),
        StrictParser.DEFAULT);
  }

  public <U> Acceptance<U> withChecks(List<Check<? super U>> checks) {
    return new Acceptance<>(checks, forgiveness, groundsEverything, exemptions, parser);
  }

  public Acceptance<T> withForgiveness(Set<Forgiveness> forgiveness) {
    return new Acceptance<>(checks, forgiveness, groundsEverything, exemptions, parser);
  }

  public Acceptance<T> withGrounding(boolean groundsEverything) {
    return new Acceptance<>(checks, forgiveness, groundsEverything, exemptions, parser);
  }

  public Acceptance<T> withExemptions(List<Exemption> exemptions) {
    return new Acceptance<>(checks, forgiveness, groundsEverything, exemptions, parser);
  }

  public Acceptance<T> withParser(StrictParser parser) {
    return new Acceptance<>(checks, forgiveness, groundsEverything, exemptions, parser);
  }

  public boolean forgives(Forgiveness liberty) {
    return forgiveness.contains(liberty);
  }
}
