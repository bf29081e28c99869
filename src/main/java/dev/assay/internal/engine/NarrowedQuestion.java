package dev.assay.internal.engine;

import dev.assay.internal.evidence.Leaf;
import dev.assay.internal.evidence.Replacements;
import dev.assay.internal.prompt.FollowUps;
import dev.assay.internal.schema.ChoiceQuestion;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.provider.Mode;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where an answer's only fault is values that the source does not hold, offers the model those that
 * it does. That needs a server which enforces the choice; a small model that is asked again in
 * words repeats itself.
 */
public final class NarrowedQuestion implements Strategy {
  @Override
  public <T> Outcome<T> answer(Session<T> session, Supplier<Outcome<T>> ordinary) {
    Outcome<T> first = ordinary.get();
    if (!(first instanceof Outcome.Invalid<T> invalid)) {
      return first;
    }
    Optional<FollowUp> question =
        session
            .caller()
            .interruptingAtDeadline(
                session.budget(), () -> Optional.ofNullable(questionOn(invalid, session)));
    if (question.isEmpty()) {
      return first;
    }
    Outcome<T> second = session.conversation().ask(question.get());
    // A server that rejects this objects to the candidates, and not to the mode.
    boolean fruitless =
        second instanceof Outcome.Invalid
            || (second instanceof Outcome.Stopped<T> stopped && stopped.ending().rejectsMode());
    return fruitless ? new Outcome.Invalid<>(invalid.issues(), false, invalid.answer()) : second;
  }

  private static @Nullable FollowUp questionOn(Outcome.Invalid<?> invalid, Session<?> session) {
    Conversation<?> conversation = session.conversation();
    AnswerValidator.Checked answer = invalid.answer();
    if (answer == null
        || conversation.mode() != Mode.STRICT_SCHEMA
        || !conversation.hasAttemptsLeft()
        || !invalid.issues().stream()
            .allMatch(
                issue ->
                    !issue.code().equals(IssueFactory.WRAPPING)
                        && answer.grounding().couldExplain(issue.path()))) {
      return null;
    }
    List<Leaf> unfounded = answer.grounding().unfounded();
    String name = session.settings().prompt().output().name();
    ChoiceQuestion question =
        Replacements.question(name, answer.found(), unfounded, session.source()).orElse(null);
    if (question == null) {
      return null;
    }
    // Prompt version 1 always asks, and recordings of it hold the question.
    if (conversation.model().promptVersion() > 1
        && !Replacements.areSlips(
            answer.found(), unfounded, session.source(), conversation.isHeldUnawares())) {
      conversation.alsoTake(question);
      return null;
    }
    // Shown its wrong answer, a small model that cannot see the choices picks none, or any.
    return conversation
        .followUp(FollowUps::notInSource, question.schema(), question::apply)
        .map(followUp -> conversation.isHeldUnawares() ? followUp.unspoken() : followUp)
        .orElse(null);
  }
}
