package dev.assay.internal.engine.parts;

import dev.assay.Input;
import dev.assay.Span;
import dev.assay.internal.document.Layout;
import dev.assay.internal.engine.Outcome;
import dev.assay.internal.engine.Purpose;
import dev.assay.internal.engine.Session;
import dev.assay.internal.engine.Strategy;
import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.schema.SchemaField;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.provider.Attachment;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Asks the ordinary way, but shows only the passages of a long text that are like the fields. */
public final class ReadingPassages implements Strategy {
  @Override
  public <T> Outcome<T> answer(Session<T> session, Supplier<Outcome<T>> ordinary) {
    int room = session.settings().sizes().passagesLength();
    // After the first round the session's source is the passages, which fit.
    if (session.purpose() == Purpose.ANSWER && session.source().text().length() > room) {
      List<Span> passages =
          Passages.choose(
              session.source(), Layout.of(session.input()), session.settings().prompt(), room);
      passages.forEach(
          span -> session.trace().parts.add(session.constructors().part(span, null, null)));
      session.showOnly(withText(session.input(), Passages.join(passages)));
    }
    return ordinary.get();
  }

  /** Names the lists, which passages may leave short without breaking any rule. */
  public static Optional<String> adviceOn(Settings<?> settings) {
    SchemaTree tree = settings.prompt().output().tree();
    List<String> lists =
        isList(tree)
            ? List.of("the answer")
            : SchemaField.allOf(tree).stream()
                .filter(field -> isList(field.value()))
                .map(SchemaField::path)
                .distinct()
                .toList();
    return lists.isEmpty() || !settings.sizes().showsPassages()
        ? Optional.empty()
        : Optional.of(
            "Under withPassageBudget, only what the passages hold is listed in "
                + String.join(", ", lists)
                + "; read a list that runs through the text in parts (withPartLength)");
  }

  private static boolean isList(SchemaTree tree) {
    return tree.types().contains("array");
  }

  private static Input withText(Input whole, String text) {
    Input input = whole.context().map(Input.of(text)::withContext).orElse(Input.of(text));
    for (Attachment attachment : whole.attachments()) {
      input = input.withAttachment(attachment);
    }
    return input;
  }
}
