package dev.assay.internal.schema;

import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;

/**
 * Matches a model's string against a regular expression within bounds, since some expressions take
 * exponential time, and some a stack frame for each character.
 */
public final class BoundedMatch {
  private static final long BASE_STEPS = 1_000_000;
  private static final long STEPS_PER_CHARACTER = 1_000;
  private static final long STEPS_BETWEEN_LOOKS = 1 << 16;
  private static final long LARGE_STACK_BYTES = 32 << 20;

  /** The match was given up, so it is not known whether the string fits. */
  public static final class TooCostly extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private TooCostly(String expression) {
      super("a string is too costly to match against /" + expression + "/", null, false, false);
    }
  }

  private BoundedMatch() {}

  /**
   * What the matcher says of the text.
   *
   * @throws TooCostly if that takes too long to find out, or the thread is interrupted meanwhile
   */
  public static boolean test(
      String expression, CharSequence text, Predicate<CharSequence> matcher) {
    try {
      return matcher.test(new Metered(expression, text));
    } catch (StackOverflowError e) {
      return onLargeStack(
          expression, new FutureTask<>(() -> matcher.test(new Metered(expression, text))));
    }
  }

  private static boolean onLargeStack(String expression, FutureTask<Boolean> match) {
    Thread thread = new Thread(null, match, "assay-pattern", LARGE_STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    try {
      return match.get();
    } catch (ExecutionException e) {
      throw new TooCostly(expression);
    } catch (InterruptedException e) {
      match.cancel(true);
      Thread.currentThread().interrupt();
      throw new TooCostly(expression);
    }
  }

  private static final class Metered implements CharSequence {
    private final String expression;
    private final CharSequence text;
    private long steps;

    Metered(String expression, CharSequence text) {
      this.expression = expression;
      this.text = text;
    }

    @Override
    public char charAt(int index) {
      if (++steps % STEPS_BETWEEN_LOOKS == 0
          && (steps > BASE_STEPS + STEPS_PER_CHARACTER * length()
              || Thread.currentThread().isInterrupted())) {
        throw new TooCostly(expression);
      }
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text.toString();
    }
  }
}
