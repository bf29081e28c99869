package dev.assay.internal.engine;

import dev.assay.Extraction;
import dev.assay.Input;
import dev.assay.Trace;
import dev.assay.internal.document.Layout;
import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.evidence.texts.Letters;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;

/** One extraction under way, or one step of it: what the loop and the strategies ask through. */
public final class Session<T> {
  /** What came of a smaller extraction on this one's behalf. */
  public record Step<U>(Outcome<U> outcome, TraceBuilder trace) {
    /** Only for a step that did not fail. */
    public U value() {
      return ((Outcome.Accepted<U>) outcome).valid().value();
    }
  }

  /** What an extraction and all its steps have in common. */
  public record Shared(
      Environment environment, Caller caller, List<Strategy> strategies, Budget budget) {}

  private final Settings<T> settings;
  private final Purpose purpose;
  private final Shared shared;
  private final long start;
  private final TraceBuilder trace;
  private final Reporter reporter;
  private final ExampleUse<T> examples;
  private final AttemptLoop<T> loop;
  private Input shown;
  private Source source;

  public Session(Settings<T> settings, Input input, Purpose purpose, Shared shared) {
    this(settings, input, input, purpose, shared);
  }

  private Session(Settings<T> settings, Input input, Input whole, Purpose purpose, Shared shared) {
    this.settings = settings;
    this.purpose = purpose;
    this.shared = shared;
    this.start = environment().nanoTime();
    this.shown = input;
    this.source = Source.interruptible(input.text(), whole, constructors());
    this.trace = new TraceBuilder(input, Labels.of(settings));
    this.trace.scoresConfidence = settings.reporting().confidence();
    this.examples = new ExampleUse<>(this, whole);
    this.loop = new AttemptLoop<>(this, shared.strategies());
    boolean reported = purpose == Purpose.ANSWER && environment().buyer().reports();
    this.reporter = reported ? constructors().reporter(this) : Reporter.SILENT;
  }

  /** Runs the loop, once. The outcome is {@code Accepted} or {@code Failed}. */
  public Outcome<T> run() {
    return loop.run();
  }

  /** Runs a smaller extraction on this one's budget, from any thread. */
  public <U> Step<U> step(Purpose why, Settings<U> asking, Input about) {
    Session<U> step = new Session<>(asking, about, input(), why, shared);
    return new Step<>(step.run(), step.trace);
  }

  /**
   * Lets an extract stand for the input with the model, and so in grounding. The checks and the
   * trace still have the whole. It must come before the first request.
   */
  public void showOnly(Input extract) {
    shown = extract;
    source = Source.interruptible(extract.text(), trace.input, constructors());
  }

  /** Puts a step on the trace, and tells the listeners. */
  public void include(Step<?> step) {
    trace.include(step.trace());
    reporter.newAttempts();
  }

  /** The conversation with the current model, once the ordinary way has asked it. */
  public Conversation<T> conversation() {
    return loop.conversation();
  }

  /** Does local work on a reply. If the time is up before or during it, nothing comes of it. */
  public Outcome<T> inTime(Supplier<Outcome<T>> work) {
    Outcome<T> outcome;
    try {
      outcome = budget().isOutOfTime() ? null : caller().interruptingAtDeadline(budget(), work);
    } catch (Letters.Interrupted e) {
      outcome = new Outcome.Stopped<>(Ending.CANCELLED);
    }
    return outcome == null || budget().isOutOfTime()
        ? new Outcome.Stopped<>(budget().outOfTime())
        : outcome;
  }

  /** A failure that is about the last reply. */
  public Outcome<T> failed(Ending ending) {
    return new Outcome.Failed<>(ending, Rejection.lastOf(trace.attempts));
  }

  /** The public form of what {@link #run} gave. */
  public Extraction<T> result(Outcome<T> outcome) {
    if (outcome instanceof Outcome.Accepted<T> accepted) {
      return new Extraction.Success<>(accepted.valid().value(), traceSoFar());
    }
    Outcome.Failed<T> failed = (Outcome.Failed<T>) outcome;
    trace.answer = null;
    trace.needsReview = List.of();
    Trace whole = traceSoFar();
    Ending ending = failed.ending().naming(Layout.of(trace.input).unread());
    return new Extraction.Failure<>(
        constructors().error(ending, failed.rejection(), whole.attempts()), whole);
  }

  public Trace traceSoFar() {
    return constructors().trace(trace, Duration.ofNanos(environment().nanoTime() - start));
  }

  public Settings<T> settings() {
    return settings;
  }

  public Input input() {
    return trace.input;
  }

  /** What the model is sent of the input. */
  Input shown() {
    return shown;
  }

  /** The text that the model is sent. */
  public Source source() {
    return source;
  }

  public Purpose purpose() {
    return purpose;
  }

  public TraceBuilder trace() {
    return trace;
  }

  public Reporter reporter() {
    return reporter;
  }

  public Budget budget() {
    return shared.budget();
  }

  public Constructors constructors() {
    return environment().constructors();
  }

  ExampleUse<T> examples() {
    return examples;
  }

  Environment environment() {
    return shared.environment();
  }

  Caller caller() {
    return shared.caller();
  }
}
