package dev.assay.internal.engine;

import dev.assay.Input;
import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.evidence.Leaf;
import dev.assay.internal.examples.Amendments;
import dev.assay.internal.examples.Copies;
import dev.assay.internal.examples.ExampleChoice;
import dev.assay.internal.examples.ExampleTurns;
import dev.assay.internal.examples.Precedents;
import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.internal.schema.Bound;
import dev.assay.internal.storage.LabelledRow;
import dev.assay.provider.Message;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the labelled rows do for one session: they are shown, guarded against, and amend. */
final class ExampleUse<T> {
  private final Session<T> session;
  private final Input whole;
  private @Nullable Precedents precedents;
  private @Nullable Predicate<Leaf> copies;

  /** For a part of a long text, {@code whole} is that text. */
  ExampleUse(Session<T> session, Input whole) {
    this.session = session;
    this.whole = whole;
  }

  /** The turns that go before the input. */
  List<Message> turns(WireSchema wire) {
    List<LabelledRow> shown = precedents().shown();
    if (shown.isEmpty()) {
      return List.of();
    }
    shown.forEach(row -> session.trace().examples.add(row.id()));
    copies = new Copies(shown, session.shown(), session.constructors());
    return ExampleTurns.of(shown, session.settings().prompt().schema(), wire);
  }

  /** Tells the values that may have been copied from a row, if any was shown. */
  Optional<Predicate<Leaf>> copies() {
    return Optional.ofNullable(copies);
  }

  /**
   * The answer as the rows amend it, if they do and it then passes every rule. Otherwise the
   * model's own answer is judged, so that it is never blamed for a value that it did not give.
   */
  @Nullable Outcome<T> amended(AnswerValidator.Checked checked, Notes notes) {
    if (session.purpose() != Purpose.ANSWER
        || !notes.issues().isEmpty()
        || !precedents().canAmend()) {
      return null;
    }
    Amendments amendments =
        new Amendments(
            precedents(),
            checked.grounding(),
            session.settings().prompt().output().tree(),
            session.source());
    if (amendments.rowsByPath().isEmpty()) {
      return null;
    }
    Notes own = new Notes();
    AnswerValidator<T> validator = new AnswerValidator<>(session, own);
    AnswerValidator.Checked amended =
        new AnswerValidator.Checked(checked.found(), amendments.grounding());
    Bound.Valid<T> bound = validator.bind(amended);
    if (bound == null
        || !(validator.validate(amended, bound) instanceof Outcome.Accepted<T> accepted)) {
      return null;
    }
    notes.forgiven().addAll(own.forgiven());
    session.trace().changedByExamples = amendments.rowsByPath();
    return accepted;
  }

  /** Found once, so that a correction never changes a conversation halfway. */
  private Precedents precedents() {
    if (precedents == null) {
      Settings<T> settings = session.settings();
      ExampleChoice examples = settings.examples();
      // Without grounding, a copied value could not be told from one that is in an image.
      boolean canTellCopies =
          whole.attachments().isEmpty() || settings.acceptance().groundsEverything();
      precedents =
          examples == null || !canTellCopies || session.purpose() == Purpose.CONFLICT
              ? Precedents.NONE
              : examples.consult(
                  session.input(), whole, settings.prompt().schema(), session.constructors());
      session.trace().precedents = precedents;
    }
    return precedents;
  }
}
