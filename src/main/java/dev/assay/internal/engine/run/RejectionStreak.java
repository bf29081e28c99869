package dev.assay.internal.engine.run;

import static dev.assay.ExtractionError.Kind.EMPTY_INPUT;
import static dev.assay.ExtractionError.Kind.REQUEST_REJECTED;
import static dev.assay.ExtractionError.Kind.UNREADABLE_INPUT;
import static java.util.Objects.requireNonNull;

import dev.assay.internal.engine.Ending;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Notices that a server turns down each of a run's first inputs in the same words, so that the
 * cause lies in the settings, whatever the error calls itself.
 */
final class RejectionStreak {
  private static final int TELLING = 10;

  /** Servers put a request's id or the time into their message. */
  private static final Pattern VARIABLE = Pattern.compile("(?<!\\S)[^\\s\\d]*+\\d\\S*+");

  private @Nullable Ending first;
  private int length;
  private boolean broken;

  /** Counts a result; null stands for a value. */
  void add(@Nullable Ending ending) {
    if (broken
        || (ending != null
            && (ending.kind() == EMPTY_INPUT || ending.kind() == UNREADABLE_INPUT))) {
      return;
    }
    first = first == null ? ending : first;
    broken =
        ending == null
            || ending.kind() != REQUEST_REJECTED
            || ending.cause() == null
            || !wordsOf(ending).equals(wordsOf(requireNonNull(first)));
    length++;
  }

  /** Why to take no more inputs, unless one that is under way ends otherwise. */
  Optional<Ending> ifTelling() {
    return broken || length < TELLING
        ? Optional.empty()
        : Optional.ofNullable(first)
            .map(ending -> ending.because("every input so far got this same rejection"));
  }

  private static String wordsOf(Ending ending) {
    return ending.summary() + VARIABLE.matcher(ending.detail()).replaceAll("");
  }
}
