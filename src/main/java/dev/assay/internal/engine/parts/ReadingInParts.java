package dev.assay.internal.engine.parts;

import static dev.assay.ExtractionError.Kind.INPUT_TOO_LARGE;
import static dev.assay.ExtractionError.Kind.INVALID_OUTPUT;
import static dev.assay.ExtractionError.Kind.NOT_FOUND;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Input;
import dev.assay.PartResult;
import dev.assay.RejectedAnswer;
import dev.assay.Span;
import dev.assay.internal.document.Layout;
import dev.assay.internal.engine.AnswerValidator;
import dev.assay.internal.engine.Ending;
import dev.assay.internal.engine.Notes;
import dev.assay.internal.engine.Outcome;
import dev.assay.internal.engine.Purpose;
import dev.assay.internal.engine.Rejection;
import dev.assay.internal.engine.Session;
import dev.assay.internal.engine.Strategy;
import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.schema.ChoiceQuestion;
import dev.assay.internal.schema.OutputSchema;
import dev.assay.internal.schema.Respelling;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Attachment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads a long text in parts, settles where they differ, and validates the whole. */
public final class ReadingInParts implements Strategy {
  private static final String HEADER = "The document continues a table with these columns:\n";

  @Override
  public <T> Outcome<T> answer(Session<T> session, Supplier<Outcome<T>> ordinary) {
    boolean isLong = session.input().text().length() > session.settings().sizes().partLength();
    return isLong && session.purpose() == Purpose.ANSWER
        ? new LongText<>(session).read()
        : ordinary.get();
  }

  private static final class LongText<T> {
    private final Session<T> session;
    private final Settings<T> settings;
    private final TableHeaders headers;
    private final List<Piece> pieces = new ArrayList<>();
    private final List<Outcome.Failed<T>> failures = new ArrayList<>();

    LongText(Session<T> session) {
      this.session = session;
      this.settings = session.settings();
      this.headers = new TableHeaders(session.source(), Layout.of(session.input()));
    }

    Outcome<T> read() {
      List<Span> spans =
          Splitter.split(
              session.source(), Layout.of(session.input()), settings.sizes().partLength());
      Optional<String> excess = excessOf(spans.size());
      if (excess.isPresent()) {
        return session.failed(new Ending(INPUT_TOO_LARGE, excess.get()));
      }
      readParts(spans);
      if (Thread.currentThread().isInterrupted()) {
        return new Outcome.Failed<>(Ending.CANCELLED, Rejection.NONE);
      }
      return failures.isEmpty()
          ? merge()
          : Collections.min(
              failures, Comparator.comparing(failed -> !PartRunner.halts(failed.ending())));
    }

    private Optional<String> excessOf(int parts) {
      int mostParts = settings.limits().parts();
      if (parts > mostParts) {
        return Optional.of(
            "The input has "
                + parts
                + " parts, over the limit of "
                + mostParts
                + " (withMaxParts); make them longer (withPartLength)");
      }
      Input input = session.input();
      long length = input.text().length() + (long) parts * input.context().orElse("").length();
      int limit = settings.sizes().inputLength();
      return length <= limit
          ? Optional.empty()
          : Optional.of(
              "With its context in each of "
                  + parts
                  + " parts the input has "
                  + length
                  + " characters, over the limit of "
                  + limit
                  + " (withMaxInputLength)");
    }

    private void readParts(List<Span> spans) {
      try (PartRunner runner = new PartRunner(session)) {
        var parts = spans.stream().map(span -> runner.submit(inputOf(span))).toList();
        for (int i = 0; i < spans.size(); i++) {
          Span span = spans.get(i);
          String name =
              String.format(
                  Locale.ROOT,
                  "Part %d of %d (characters %d to %d)",
                  i + 1,
                  spans.size(),
                  span.start(),
                  span.end());
          session
              .trace()
              .parts
              .add(
                  runner
                      .await(parts.get(i))
                      .map(step -> note(name, span, step))
                      .orElseGet(() -> session.constructors().part(span, null, null)));
        }
      }
    }

    /**
     * The first part alone gets the attachments, as each part would list what they hold. A table's
     * header goes in the context, where it moves no offset and is taken for no row.
     */
    private Input inputOf(Span span) {
      Input part = inputOf(span.text());
      Optional<Span> header = headers.before(span);
      if (header.isPresent()) {
        String own = part.context().map(context -> context + "\n\n").orElse("");
        part = part.withContext(own + HEADER + header.get().text());
      }
      for (Attachment attachment :
          span.start() == 0 ? session.input().attachments() : List.<Attachment>of()) {
        part = part.withAttachment(attachment);
      }
      return part;
    }

    private Input inputOf(String text) {
      return session.input().context().map(Input.of(text)::withContext).orElse(Input.of(text));
    }

    private PartResult note(String name, Span span, Session.Step<JsonNode> step) {
      session.include(step);
      if (step.outcome() instanceof Outcome.Failed<JsonNode> failed) {
        boolean holdsNothing = failed.ending().kind() == NOT_FOUND;
        if (!holdsNothing) {
          failures.add(failed.in(name));
          keepIfFirst(step.trace().rejectedAnswer, span);
        }
        return session
            .constructors()
            .part(span, null, holdsNothing ? null : failed.ending().kind());
      }
      JsonNode json = step.value();
      JsonNode respelled = Respelling.of(json, settings.prompt().output().tree());
      pieces.add(
          new Piece(
              span, new Source(step.trace().input.text(), session.constructors()), respelled));
      return session.constructors().part(span, json.toString(), null);
    }

    private void keepIfFirst(@Nullable RejectedAnswer rejected, Span part) {
      if (rejected != null && session.trace().rejectedAnswer == null) {
        session.trace().rejectedAnswer =
            session.constructors().rejectedPart(rejected, part.start(), session.input().text());
      }
    }

    /** It takes a second round if the first settles a union's variant, whose fields then differ. */
    private Outcome<T> merge() {
      OutputSchema<T> output = settings.prompt().output();
      ObjectNode settled = Json.object();
      while (true) {
        Merge merge = new Merge(pieces, output.tree(), settled);
        if (merge.conflicts().isEmpty()) {
          return validate(merge.withoutRepeats(output, session.constructors()));
        }
        merge
            .conflicts()
            .forEach(conflict -> session.trace().conflicts.add(conflict.path().toString()));
        OpenConflicts open = new OpenConflicts(merge.conflicts(), settings.sizes().partLength());
        while (!open.isEmpty()) {
          Session.Step<JsonNode> choice = ask(open, merge.json());
          session.include(choice);
          if (choice.outcome() instanceof Outcome.Failed<JsonNode> failed) {
            return failed.in("The choice among the parts' values");
          }
          settled.setAll(open.settle(choice.value()));
        }
      }
    }

    private Session.Step<JsonNode> ask(OpenConflicts open, JsonNode merged) {
      ChoiceQuestion question =
          new ChoiceQuestion(
              settings.prompt().output().name(),
              merged,
              open.next().stream().map(Conflict::asItem).toList());
      Settings<JsonNode> asking = settings.forStep(settings.prompt().forConflicts(question));
      return session.step(
          Purpose.CONFLICT,
          asking.with(asking.acceptance().withGrounding(false)),
          inputOf(open.passages()));
    }

    private Outcome<T> validate(JsonNode merged) {
      if (merged.isMissingNode()) {
        return invalid(
            new Rejection(
                Optional.empty(), List.of(session.constructors().missing(FieldPath.ROOT))));
      }
      Notes notes = new Notes();
      Outcome<T> outcome =
          session.inTime(() -> new AnswerValidator<>(session, notes).allSteps(merged));
      if (outcome instanceof Outcome.Accepted<T> accepted) {
        session.trace().accept(accepted, List.of());
        return accepted;
      }
      Rejection rejection = new Rejection(Optional.of(merged.toString()), notes.issues());
      return outcome instanceof Outcome.Stopped<T> stopped
          ? new Outcome.Failed<>(stopped.ending(), rejection)
          : invalid(rejection);
    }

    private Outcome<T> invalid(Rejection rejection) {
      boolean lacksValue =
          rejection.issues().stream().anyMatch(issue -> issue.code().equals(IssueFactory.MISSING));
      return new Outcome.Failed<>(
          lacksValue && settings.prompt().schema().mayAbstain()
              ? new Ending(NOT_FOUND, "No part of the input holds a required value")
              : new Ending(
                  INVALID_OUTPUT, "What the parts gave broke the rules once it was merged"),
          rejection);
    }
  }
}
