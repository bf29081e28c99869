package dev.assay;

import static dev.assay.Arguments.atLeast;
import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * How {@link Extractor#extractAll(Iterable, RunOptions)} works through its inputs. Immutable. The
 * extractor's own limits still hold for each input.
 */
public final class RunOptions {
  private static final RunOptions DEFAULTS =
      new RunOptions(8, true, Long.MAX_VALUE, null, progress -> {});

  final int concurrency;
  final boolean inInputOrder;
  final long tokenBudget;
  final @Nullable BigDecimal costBudget;
  final Consumer<? super RunProgress> progress;

  private RunOptions(
      int concurrency,
      boolean inInputOrder,
      long tokenBudget,
      @Nullable BigDecimal costBudget,
      Consumer<? super RunProgress> progress) {
    this.concurrency = concurrency;
    this.inInputOrder = inInputOrder;
    this.tokenBudget = tokenBudget;
    this.costBudget = costBudget;
    this.progress = progress;
  }

  /** Eight inputs at a time, results in the order of the inputs, and no budget. */
  public static RunOptions defaults() {
    return DEFAULTS;
  }

  /**
   * A copy that has at most this many inputs under way, and this many calls in flight, the parts of
   * long texts included. The run holds at most eight times as many inputs and results in memory.
   *
   * @throws IllegalArgumentException unless it is positive
   */
  public RunOptions withConcurrency(int inputs) {
    return new RunOptions(
        atLeast(1, inputs, "inputs"), inInputOrder, tokenBudget, costBudget, progress);
  }

  /**
   * A copy that gives each result as soon as it is there, so that a slow input holds up no other.
   * {@link Trace#input()} says which input a result is for.
   */
  public RunOptions inOrderOfFinishing() {
    return new RunOptions(concurrency, false, tokenBudget, costBudget, progress);
  }

  /**
   * A copy that limits the tokens, in and out, of the whole run. Once they are spent, no input is
   * taken and no repair is asked for. Calls that are under way by then finish, and can pass the
   * limit; fewer are started as it comes near. Tokens count as for {@link
   * Extractor#withTokenBudget}.
   *
   * @throws IllegalArgumentException unless it is positive
   */
  public RunOptions withTokenBudget(long tokens) {
    return new RunOptions(
        concurrency, inInputOrder, atLeast(1L, tokens, "tokens"), costBudget, progress);
  }

  /**
   * A copy that limits what the whole run costs, by the rules of {@link Extractor#withCostBudget}.
   * Once a call cannot be paid for, no more inputs are taken.
   *
   * @throws IllegalArgumentException unless it is positive
   */
  public RunOptions withCostBudget(BigDecimal amount) {
    return new RunOptions(
        concurrency, inInputOrder, tokenBudget, Arguments.budget(amount), progress);
  }

  /**
   * A copy that tells this listener whenever an input has finished, on the thread that iterates. If
   * it throws, that is logged and the run goes on.
   */
  public RunOptions withProgress(Consumer<? super RunProgress> listener) {
    return new RunOptions(
        concurrency, inInputOrder, tokenBudget, costBudget, requireNonNull(listener, "listener"));
  }
}
