package dev.assay.internal.storage.recording;

import dev.assay.internal.support.AlreadyRetried;
import dev.assay.provider.Capabilities;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/** Answers from a recording. A request gets its outcomes in turn, and then the last one again. */
public final class Player implements Provider {
  private final Path file;
  private final Tape tape;
  private final Equivalents equivalents;
  private final Map<Question, Integer> turns = new ConcurrentHashMap<>();

  public Player(Path file) throws IOException {
    this.file = file;
    this.tape = Tape.read(file);
    this.equivalents = new Equivalents(tape);
  }

  @Override
  public Capabilities capabilities() {
    return tape.capabilities();
  }

  @Override
  public Reply complete(Request request) throws IOException, ProviderException {
    Question asked = Question.of(request);
    Question question =
        tape.exchanges().containsKey(asked) ? asked : equivalents.of(asked).orElse(asked);
    List<RecordedOutcome> outcomes = tape.exchanges().get(question);
    if (outcomes == null) {
      return rememberedRejection(question).orElseThrow(() -> notRecorded(question)).play();
    }
    int turn = turns.merge(question, 1, (past, one) -> Math.min(past + one, outcomes.size()));
    RecordedOutcome outcome = outcomes.get(turn - 1);
    if (turn < outcomes.size()
        && outcome instanceof RecordedOutcome.Declined declined
        && !AlreadyRetried.marks(declined.failure())) {
      // The request was made again, and nobody needs to sit out the wait before that.
      throw declined.failure().withRetryAfter(Duration.ZERO);
    }
    return outcome.play();
  }

  /**
   * Assay remembers that a mode was rejected, so only the input that came first was recorded in it.
   * On replay another may come first, and must meet the same rejection.
   */
  private Optional<RecordedOutcome> rememberedRejection(Question question) {
    boolean recordedInWeakerMode =
        tape.exchanges().keySet().stream()
            .anyMatch(
                known ->
                    known.messages().equals(question.messages())
                        && known.prompt().mode().compareTo(question.prompt().mode()) > 0);
    return tape.exchanges().entrySet().stream()
        .filter(known -> recordedInWeakerMode && known.getKey().prompt().equals(question.prompt()))
        .flatMap(known -> known.getValue().stream())
        .filter(
            outcome ->
                outcome instanceof RecordedOutcome.Declined declined
                    && declined.failure().kind() == ProviderException.Kind.MODE_REJECTED)
        .findFirst();
  }

  private AssertionError notRecorded(Question question) {
    String nearest =
        tape.exchanges().keySet().stream()
            .map(known -> Mismatch.between(known, question))
            .min(Comparator.comparingDouble(Mismatch::distance))
            .map(mismatch -> "It differs from the nearest one:\n" + mismatch)
            .orElse("The recording is empty.");
    return new AssertionError(
        "This request is not in "
            + file
            + ". "
            + nearest
            + "\nIf that is intended, record it again.");
  }
}
