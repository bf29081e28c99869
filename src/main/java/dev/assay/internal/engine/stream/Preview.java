package dev.assay.internal.engine.stream;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.Forgiveness;
import dev.assay.Input;
import dev.assay.StreamEvent;
import dev.assay.internal.engine.Constructors;
import dev.assay.internal.engine.settings.Settings;
import dev.assay.internal.evidence.Grounding;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.prompt.dialect.WireSchema;
import dev.assay.internal.reply.GrowingJson;
import dev.assay.internal.reply.LeadIn;
import dev.assay.internal.schema.BoundedMatch;
import dev.assay.internal.schema.ListElement;
import dev.assay.internal.schema.RuleFailure;
import dev.assay.internal.support.json.Flaw;
import dev.assay.internal.support.json.StrictParser;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Makes a stream's events from the pieces of its replies, with no I/O. It decides nothing: once the
 * attempt loop has a result, {@link #end} makes what the consumer holds agree with that.
 */
public final class Preview {
  /**
   * A snapshot costs as much as the reply so far. With one for each hundredth of growth, all of
   * them together are about a hundred times the reply, however long that is.
   */
  private static final int GROWTH_DIVISOR = 100;

  private final Settings<?> settings;
  private final Constructors constructors;
  private final Source source;
  private final Consumer<StreamEvent> events;
  private final List<ListElement> shownElements = new ArrayList<>();
  private @Nullable JsonNode shownSnapshot;
  private boolean isTooCostly;

  public Preview(
      Settings<?> settings, Input input, Constructors constructors, Consumer<StreamEvent> events) {
    this.settings = settings;
    this.constructors = constructors;
    this.source = new Source(input, constructors);
    this.events = events;
  }

  /** A reader for the pieces of one reply to this schema. */
  public Consumer<String> follower(WireSchema wire) {
    return new Follower(wire);
  }

  /** Takes back whatever has been shown. */
  public void discard() {
    if (shownSnapshot != null || !shownElements.isEmpty()) {
      events.accept(constructors.discard());
    }
    shownElements.clear();
    shownSnapshot = null;
    isTooCostly = false;
  }

  /** Shows what is missing of the accepted answer, after taking back anything that is not in it. */
  public void end(Optional<JsonNode> accepted) {
    if (accepted.isEmpty()) {
      discard();
      return;
    }
    List<ListElement> all = ListElement.allOf(accepted.get());
    int rest = afterThoseShown(all);
    if (rest < 0) {
      discard();
    }
    all.stream().skip(Math.max(rest, 0)).forEach(this::show);
    show(accepted.get());
  }

  /** Where those not yet shown begin, or -1 if one that was shown is wrong or out of turn. */
  private int afterThoseShown(List<ListElement> all) {
    int next = 0;
    for (ListElement shown : shownElements) {
      while (next < all.size() && !all.get(next).equals(shown) && bind(all.get(next)).isEmpty()) {
        next++;
      }
      if (next == all.size() || !all.get(next++).equals(shown)) {
        return -1;
      }
    }
    return next;
  }

  private void show(ListElement element) {
    bind(element)
        .ifPresent(
            value -> {
              shownElements.add(element);
              events.accept(constructors.element(element, value));
            });
  }

  private void show(JsonNode snapshot) {
    if (!snapshot.equals(shownSnapshot)) {
      shownSnapshot = snapshot;
      events.accept(constructors.snapshot(snapshot));
    }
  }

  private Optional<Object> bind(ListElement element) {
    try {
      return isTooCostly
          ? Optional.empty()
          : settings
              .prompt()
              .output()
              .bindElement(
                  element, settings.acceptance().forgives(Forgiveness.ENUM_CASE), constructors);
    } catch (RuleFailure leftToTheLoop) {
      return Optional.empty();
    } catch (BoundedMatch.TooCostly leftToTheLoop) {
      // Each further element could cost as much again.
      isTooCostly = true;
      return Optional.empty();
    }
  }

  /** The element less its optional values that are not in the source, if it has all the others. */
  private Optional<ListElement> grounded(ListElement element) {
    Grounding grounding = settings.ground(element.alone(), source);
    return grounding.unfounded().isEmpty()
        ? Optional.of(element.takenFrom(grounding.answer()))
        : Optional.empty();
  }

  /** Blanks what stands for a repeated key or an unreadable number. */
  private static JsonNode withoutFlaws(JsonNode json) {
    if (json instanceof ObjectNode object) {
      object.properties().forEach(field -> field.setValue(withoutFlaws(field.getValue())));
    } else if (json instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, withoutFlaws(array.get(i)));
      }
    }
    return Flaw.in(json) == null ? json : NullNode.instance;
  }

  private final class Follower implements Consumer<String> {
    private final WireSchema wire;
    private final GrowingJson json;
    private @Nullable LeadIn leadIn = new LeadIn();
    private int lengthShown;

    Follower(WireSchema wire) {
      this.wire = wire;
      this.json =
          new GrowingJson(
              settings.acceptance().parser(),
              element ->
                  wire.decodeElement(element)
                      .flatMap(Preview.this::grounded)
                      .ifPresent(Preview.this::show));
    }

    @Override
    public void accept(String piece) {
      Optional<String> answer = leadIn == null ? Optional.of(piece) : leadIn.skip(piece);
      if (answer.isEmpty()) {
        return;
      }
      leadIn = null;
      json.append(answer.get());
      int growth = json.settledLength() - lengthShown;
      if (growth > (json.isWhole() ? 0 : lengthShown / GROWTH_DIVISOR)) {
        lengthShown = json.settledLength();
        snapshot().ifPresent(Preview.this::show);
      }
    }

    private Optional<JsonNode> snapshot() {
      try {
        return wire.decodeUnfinished(settings.acceptance().parser().parse(json.closed()))
            .filter(value -> settings.prompt().schema().abstentionIn(value).isEmpty())
            .map(Preview::withoutFlaws)
            .filter(value -> !value.isEmpty() || value.isTextual());
      } catch (StrictParser.Unreadable leftToTheLoop) {
        return Optional.empty();
      }
    }
  }
}
