package dev.assay.internal.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.Attempt;
import dev.assay.Input;
import dev.assay.Issue;
import dev.assay.PartResult;
import dev.assay.RejectedAnswer;
import dev.assay.StepDown;
import dev.assay.internal.evidence.Answer;
import dev.assay.internal.evidence.confidence.History;
import dev.assay.internal.evidence.confidence.Likelihoods;
import dev.assay.internal.evidence.confidence.Signals;
import dev.assay.internal.examples.ExampleSignals;
import dev.assay.internal.examples.Precedents;
import dev.assay.internal.support.json.Differences;
import dev.assay.internal.support.json.FieldPath;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The trace of an extraction that is still under way. */
public final class TraceBuilder {
  public final Input input;
  public final Labels labels;
  public final List<Attempt> attempts = new ArrayList<>();
  public final List<StepDown> stepDowns = new ArrayList<>();
  public final List<String> fallbacks = new ArrayList<>();
  public final Set<String> changedByRepair = new LinkedHashSet<>();
  public final List<Issue> dropped = new ArrayList<>();
  public final List<PartResult> parts = new ArrayList<>();
  public final List<String> conflicts = new ArrayList<>();
  public final Set<String> examples = new LinkedHashSet<>();
  public Map<String, List<String>> changedByExamples = Map.of();
  public Precedents precedents = Precedents.NONE;
  public String model = "none";
  public String vendor = "none";
  public List<String> defaultsApplied = List.of();
  public List<Issue> needsReview = List.of();
  public @Nullable Answer answer;
  public @Nullable RejectedAnswer rejectedAnswer;
  boolean scoresConfidence;
  private final Deque<Likelihoods> likelihoods = new ArrayDeque<>();
  public int transportRetries;
  public @Nullable Throwable deadLetterFailure;
  public @Nullable Throwable replyStoreFailure;

  /** Those of this session's own replies, without its steps'. */
  public final Set<String> replyKeys = new HashSet<>();

  public TraceBuilder(Input input, Labels labels) {
    this.input = input;
    this.labels = labels;
  }

  /** Notes the accepted answer, and where it differs from those rejected before it. */
  public void accept(Outcome.Accepted<?> accepted, List<JsonNode> rejected) {
    answer = accepted.answer();
    rejectedAnswer = null;
    needsReview = accepted.flags();
    defaultsApplied = accepted.valid().defaulted().stream().map(FieldPath::toString).toList();
    dropped.addAll(accepted.dropped());
    for (JsonNode earlier : rejected) {
      Differences.between(earlier, answer.json())
          .forEach(path -> changedByRepair.add(path.toString()));
    }
  }

  /**
   * A whole answer replaces those before it. A follow-up replaces only the values that it gives.
   */
  void noteLikelihoods(Likelihoods ofReply, boolean isFollowUp) {
    if (!isFollowUp) {
      likelihoods.clear();
    }
    likelihoods.addFirst(ofReply);
  }

  private Likelihoods likelihoodsOf(Answer kept) {
    return Likelihoods.join(likelihoods).keptIn(kept);
  }

  /** What confidence is worked out from, besides the source. Nothing if it was not asked for. */
  public List<Signals> signals() {
    if (!scoresConfidence || answer == null) {
      return List.of();
    }
    return List.of(
        new History(
            dropped.stream().map(Issue::path).collect(Collectors.toSet()),
            Set.copyOf(changedByRepair),
            Set.copyOf(conflicts),
            Set.copyOf(defaultsApplied)),
        likelihoodsOf(answer).signals(changedByExamples.keySet()),
        new ExampleSignals(precedents, input.text()));
  }

  /** Takes over what happened in a smaller extraction that was made on this one's behalf. */
  void include(TraceBuilder step) {
    model = step.model;
    attempts.addAll(step.attempts);
    stepDowns.addAll(step.stepDowns);
    fallbacks.addAll(step.fallbacks);
    dropped.addAll(step.dropped);
    changedByRepair.addAll(step.changedByRepair);
    examples.addAll(step.examples);
    transportRetries += step.transportRetries;
    if (step.replyStoreFailure != null) {
      replyStoreFailure = step.replyStoreFailure;
    }
    if (step.answer != null) {
      likelihoods.add(step.likelihoodsOf(step.answer));
    }
  }
}
