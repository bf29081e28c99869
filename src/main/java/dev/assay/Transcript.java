package dev.assay;

import dev.assay.internal.evidence.Answer;
import dev.assay.internal.json.FieldPath;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The trace of an extraction that is still under way, and what it has spent. */
final class Transcript {
  private static final int CHARACTERS_PER_TOKEN = 4;

  final Input input;
  final Trace.Labels labels;
  final List<Attempt> attempts = new ArrayList<>();
  final List<StepDown> stepDowns = new ArrayList<>();
  final List<String> fallbacks = new ArrayList<>();
  String model = "none";
  String vendor = "none";
  List<String> defaultsApplied = List.of();
  List<String> changedByRepair = List.of();
  List<Issue> dropped = List.of();
  @Nullable Answer answer;
  int transportRetries;
  long tokensSpent;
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
    long reported = reply.usage().totalTokens();
    tokensSpent += reported > 0 ? reported : estimate(request, reply);
    beginAttempt();
  }

  /** A server that reports no usage must not make a budget endless. */
  private static long estimate(Request request, Reply reply) {
    long sent =
        request.system().length()
            + request.messages().stream().mapToLong(message -> message.text().length()).sum();
    return (sent + Attempt.outputOf(reply).length()) / CHARACTERS_PER_TOKEN;
  }

  <T> Extraction<T> success(Reading.Accept<T> accept, Answer accepted, List<String> changed) {
    answer = accepted;
    defaultsApplied = accept.valid().defaulted().stream().map(FieldPath::toString).toList();
    dropped = accept.dropped();
    changedByRepair = changed;
    return new Extraction.Success<>(accept.valid().value(), new Trace(this));
  }

  <T> Extraction<T> failure(Ending ending) {
    Trace trace = new Trace(this);
    return new Extraction.Failure<>(new ExtractionError(ending, trace.attempts()), trace);
  }
}
