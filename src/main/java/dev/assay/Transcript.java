package dev.assay;

import dev.assay.internal.evidence.Answer;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The trace of an extraction that is still under way. */
final class Transcript {
  final Input input;
  final Trace.Labels labels;
  final List<Attempt> attempts = new ArrayList<>();
  final List<StepDown> stepDowns = new ArrayList<>();
  final List<String> fallbacks = new ArrayList<>();
  final List<String> changedByRepair = new ArrayList<>();
  final List<Issue> dropped = new ArrayList<>();
  final List<PartResult> parts = new ArrayList<>();
  final List<String> conflicts = new ArrayList<>();
  String model = "none";
  String vendor = "none";
  List<String> defaultsApplied = List.of();
  @Nullable Answer answer;
  int transportRetries;
  @Nullable Throwable deadLetterFailure;

  private final long start = System.nanoTime();
  private long attemptStart = start;
  private int retriesBeforeAttempt;

  Transcript(Input input, Trace.Labels labels) {
    this.input = input;
    this.labels = labels;
  }

  Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - start);
  }

  /** Starts the clock and the count of retries for the next reply. */
  void beginAttempt() {
    attemptStart = System.nanoTime();
    retriesBeforeAttempt = transportRetries;
  }

  Duration attemptTime() {
    return Duration.ofNanos(System.nanoTime() - attemptStart);
  }

  void record(Request request, Reply reply, Duration took, Reading<?> reading) {
    attempts.add(
        new Attempt(
            model,
            request.mode(),
            reply,
            reading.forgiven(),
            reading.issues(),
            took,
            transportRetries - retriesBeforeAttempt));
    beginAttempt();
  }

  /** Takes over what happened in a smaller extraction that was made on this one's behalf. */
  void include(Trace part) {
    model = part.model();
    attempts.addAll(part.attempts());
    stepDowns.addAll(part.stepDowns());
    fallbacks.addAll(part.fallbacks());
    dropped.addAll(part.dropped());
    changedByRepair.addAll(part.changedByRepair());
    transportRetries += part.transportRetries();
  }

  <T> Extraction<T> success(Reading.Accept<T> accept, Answer accepted, List<String> changed) {
    answer = accepted;
    defaultsApplied = accept.valid().defaulted().stream().map(FieldPath::toString).toList();
    dropped.addAll(accept.dropped());
    changedByRepair.addAll(changed);
    return new Extraction.Success<>(accept.valid().value(), new Trace(this));
  }

  <T> Extraction<T> failure(Ending ending) {
    return failure(ending, Rejection.lastOf(attempts));
  }

  <T> Extraction<T> failure(Ending ending, Rejection rejection) {
    answer = null;
    Trace trace = new Trace(this);
    return new Extraction.Failure<>(
        new ExtractionError(ending, rejection, trace.attempts()), trace);
  }
}
