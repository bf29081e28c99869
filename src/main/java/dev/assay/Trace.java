package dev.assay;

import dev.assay.internal.document.Layout;
import dev.assay.internal.engine.Labels;
import dev.assay.internal.engine.TraceBuilder;
import dev.assay.internal.evidence.Answer;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.evidence.confidence.Confidence;
import dev.assay.internal.evidence.confidence.Signals;
import dev.assay.internal.support.Money;
import dev.assay.provider.Usage;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What happened in one extraction, whether or not it gave a value. Immutable. */
public final class Trace {
  private final Input input;
  private final Labels labels;
  private final String model;
  private final List<Attempt> attempts;
  private final List<StepDown> stepDowns;
  private final List<String> fallbacks;
  private final List<String> defaultsApplied;
  private final List<String> changedByRepair;
  private final List<Issue> dropped;
  private final List<PartResult> parts;
  private final List<String> conflicts;
  private final List<Issue> needsReview;
  private final List<String> examples;
  private final Map<String, List<String>> changedByExamples;
  private final @Nullable Answer answer;
  private final @Nullable RejectedAnswer rejectedAnswer;
  private final List<Signals> signals;
  private final int transportRetries;
  private final Duration duration;
  private final @Nullable Throwable deadLetterFailure;
  private final @Nullable Throwable replyStoreFailure;

  Trace(TraceBuilder builder, Duration duration) {
    this.input = builder.input;
    this.labels = builder.labels;
    this.model = builder.model;
    this.attempts = List.copyOf(builder.attempts);
    this.stepDowns = List.copyOf(builder.stepDowns);
    this.fallbacks = List.copyOf(builder.fallbacks);
    this.defaultsApplied = builder.defaultsApplied;
    this.changedByRepair = List.copyOf(builder.changedByRepair);
    this.dropped = List.copyOf(builder.dropped);
    this.parts = List.copyOf(builder.parts);
    this.conflicts = List.copyOf(builder.conflicts);
    this.needsReview =
        builder.answer == null
            ? builder.needsReview
            : Stream.concat(unreadIn(input), builder.needsReview.stream()).toList();
    this.examples = List.copyOf(builder.examples);
    this.changedByExamples = builder.answer == null ? Map.of() : builder.changedByExamples;
    this.answer = builder.answer;
    RejectedAnswer rejected = builder.rejectedAnswer;
    this.rejectedAnswer = rejected == null ? null : rejected.placed(Layout.of(input));
    this.signals = builder.signals();
    this.transportRetries = builder.transportRetries;
    this.duration = duration;
    this.deadLetterFailure = builder.deadLetterFailure;
    this.replyStoreFailure = builder.replyStoreFailure;
  }

  private static Stream<Issue> unreadIn(Input input) {
    return Layout.of(input).unread().stream()
        .map(problem -> new Issue("", "", "attachment_not_read", problem));
  }

  /** What was extracted from. */
  public Input input() {
    return input;
  }

  /** The last model that was turned to, or {@code none} if no provider is configured. */
  public String model() {
    return model;
  }

  /** The JSON that was accepted, if any was. */
  Optional<Answer> answer() {
    return Optional.ofNullable(answer);
  }

  Labels labels() {
    return labels;
  }

  /**
   * The name from {@link Extractor#withSchemaVersion}, or else the type's, such as {@code Invoice}.
   */
  public String schemaName() {
    return labels.schemaName();
  }

  /** The version from {@link Extractor#withSchemaVersion}. */
  public Optional<String> schemaVersion() {
    return Optional.ofNullable(labels.schemaVersion());
  }

  /** A short hash of {@link Extractor#jsonSchema()}, the same for every model and in every JVM. */
  public String schemaFingerprint() {
    return labels.schemaFingerprint();
  }

  /** A short hash of the instructions, the examples and Assay's own wording, whatever the mode. */
  public String promptFingerprint() {
    return labels.promptFingerprint();
  }

  /** Every reply, in order; for a text in parts, part by part. */
  public List<Attempt> attempts() {
    return attempts;
  }

  /** Every mode that was passed over, in order. */
  public List<StepDown> stepDowns() {
    return stepDowns;
  }

  /** For each model that was given up for the next, a line that says why. Safe to log. */
  public List<String> fallbacks() {
    return fallbacks;
  }

  /** The paths at which the value holds a {@code defaultValue}, and not something from the text. */
  public List<String> defaultsApplied() {
    return defaultsApplied;
  }

  /**
   * The paths at which the value differs from a rejected reply before it. A model that must pass a
   * rule may bend a number, so these deserve a second look.
   */
  public List<String> changedByRepair() {
    return changedByRepair;
  }

  /** The ids of the {@link Examples} that were sent to the model, the nearest first. */
  public List<String> exampleIds() {
    return examples;
  }

  /**
   * The paths at which the value holds what the {@link Examples} say and not what the model gave,
   * each with the ids of the rows that say so.
   */
  public Map<String, List<String>> changedByExamples() {
    return changedByExamples;
  }

  /** The optional values that the model gave, but that were left empty as not in the text. */
  public List<Issue> dropped() {
    return dropped;
  }

  /**
   * Where the input's text has each text, number and date of the value, by path: {@code
   * lines[0].price}. A value that is not in the text has no entry, and a failure has none at all.
   * Each call searches afresh, at no cost in tokens, so keep the map.
   */
  public Map<String, Span> evidence() {
    return answer == null
        ? Map.of()
        : Span.placed(answer.evidenceIn(new Source(input, Span::new)), Layout.of(input));
  }

  /**
   * How far each value can be trusted, from 0 to 1, by path as in {@link #evidence()}. Every text,
   * number, date, boolean and choice has an entry, and so has every field or list left empty. The
   * scores rank values, and are not the chance of being right. Empty for a failure, and without
   * {@link Extractor#withConfidence()}. Each call works them out afresh, so keep the map.
   */
  public Map<String, Double> confidence() {
    return answer == null || signals.isEmpty()
        ? Map.of()
        : Collections.unmodifiableMap(Confidence.of(answer, input, Span::new, signals));
  }

  /**
   * Why a person should look at the value, by {@link Issue#path()}; empty if nobody need look, and
   * for a failure. {@link Verdict#flag} and {@link Extractor#withReview} fill it, and so does an
   * attachment of an e-mail that could not be read. A reason covers all that lies within its path.
   */
  public List<Issue> needsReview() {
    return needsReview;
  }

  /**
   * The last answer that broke a rule, with its evidence. Empty for a success, and if no reply held
   * JSON. For a text in parts it is the merged answer, or else that of the first part to fail.
   */
  public Optional<RejectedAnswer> rejectedAnswer() {
    return Optional.ofNullable(rejectedAnswer);
  }

  /**
   * What each part of a long text gave, in order, even if the extraction failed. Empty unless the
   * text was split; see {@link Extractor#withPartLength}. Under {@link
   * Extractor#withPassageBudget}, these are the passages that the model was shown.
   */
  public List<PartResult> parts() {
    return parts;
  }

  /** The paths at which the parts gave different values, so that the model was asked to choose. */
  public List<String> conflicts() {
    return conflicts;
  }

  /** How many calls failed and were made again, those that never led to a reply included. */
  public int transportRetries() {
    return transportRetries;
  }

  /** The tokens of all attempts together. */
  public Usage usage() {
    return attempts.stream().map(Attempt::usage).reduce(Usage.NONE, Usage::plus);
  }

  /** The exact sum of the attempts' {@link Attempt#cost()}; empty if that of any one is unknown. */
  public Optional<BigDecimal> cost() {
    return attempts.stream().map(Attempt::cost).reduce(Money.ZERO, Money::plus);
  }

  /** The time from the start of the extraction to its result. */
  public Duration duration() {
    return duration;
  }

  /**
   * What the sink of {@link Extractor#withDeadLetters} threw. If present, this failure's letter may
   * not have been kept.
   */
  public Optional<Throwable> deadLetterFailure() {
    return Optional.ofNullable(deadLetterFailure);
  }

  /**
   * The keys under which {@link Extractor#withReplyStore} has the replies, for {@code
   * ReplyStore.forget}. Empty without a store.
   */
  public List<String> replyKeys() {
    return attempts.stream()
        .flatMap(attempt -> Stream.ofNullable(attempt.origin().key()))
        .distinct()
        .toList();
  }

  /**
   * What went wrong with {@link Extractor#withReplyStore}. If present, the extraction went on
   * without the store, so a reply may have been paid for again, or not have been kept.
   */
  public Optional<Throwable> replyStoreFailure() {
    return Optional.ofNullable(replyStoreFailure);
  }

  /** An account of many lines for a terminal. It shows the replies, which may be personal data. */
  public String render() {
    return TraceText.of(this);
  }

  /** Leaves out the input and the replies. Safe to log. */
  @Override
  public String toString() {
    return "Trace["
        + labels.schema()
        + " from "
        + model
        + ", "
        + attempts.size()
        + " attempts, "
        + usage()
        + Money.suffix(cost())
        + ", "
        + duration.toMillis()
        + " ms]";
  }
}
