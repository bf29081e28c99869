package dev.assay.internal.engine;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.engine.settings.Acceptance;
import dev.assay.internal.evidence.Answer;
import dev.assay.internal.prompt.FollowUps;
import dev.assay.internal.schema.Schemas;
import dev.assay.internal.schema.Trait;
import dev.assay.internal.schema.TypedValue;
import dev.assay.internal.support.json.Differences;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Dialect;
import java.util.List;
import java.util.function.Supplier;

/**
 * Grounds optional booleans, which cannot be looked for in a text, by asking for them by
 * themselves. Within a record, a small model writes true whatever the text says.
 */
public final class YesOrNoQuestion implements Strategy {
  private static final int MOST_FIELDS = 15;
  private static final String YES = "yes";
  private static final String NO = "no";
  private static final String NOT_STATED = "not stated";

  @Override
  public <T> Outcome<T> answer(Session<T> session, Supplier<Outcome<T>> ordinary) {
    Outcome<T> first = ordinary.get();
    if (!(first instanceof Outcome.Accepted<T> accepted) || !isWanted(session)) {
      return first;
    }
    Answer answer = accepted.answer();
    List<TypedValue> booleans = booleansIn(answer, session.settings().acceptance());
    if (booleans.isEmpty() || booleans.size() > MOST_FIELDS) {
      return first;
    }
    Conversation<T> conversation = session.conversation();
    Outcome<T> second =
        conversation
            .followUp(
                FollowUps::yesOrNo,
                schemaOf(booleans),
                reply -> applied(reply, booleans, answer.json()))
            .map(conversation::ask)
            .orElse(first);
    // The first answer is valid, so nothing that goes wrong here may lose it.
    if (!(second instanceof Outcome.Accepted<T> better)) {
      return first;
    }
    Differences.between(answer.json(), better.answer().json())
        .forEach(path -> session.trace().changedByRepair.add(path.toString()));
    return better;
  }

  /** Only local engines are asked: no other was seen to need it, and their calls are not billed. */
  private static boolean isWanted(Session<?> session) {
    Conversation<?> conversation = session.conversation();
    return session.settings().acceptance().groundsEverything()
        && session.purpose() == Purpose.ANSWER
        && conversation.isHeldUnawares()
        && conversation.model().dialect() == Dialect.LOCAL
        && conversation.hasAttemptsLeft();
  }

  private static List<TypedValue> booleansIn(Answer answer, Acceptance<?> acceptance) {
    return TypedValue.allIn(answer.json(), answer.tree()).stream()
        .filter(value -> value.json().isBoolean() && value.optional() && !value.path().isInList())
        .filter(value -> !value.traits().contains(Trait.UNGROUNDED))
        .filter(
            value ->
                acceptance.exemptions().stream().noneMatch(field -> field.covers(value.pointer())))
        .toList();
  }

  private static ObjectNode schemaOf(List<TypedValue> booleans) {
    ObjectNode properties = Json.object();
    for (TypedValue value : booleans) {
      ObjectNode options = Schemas.ofType("string");
      options.putArray("enum").add(YES).add(NO).add(NOT_STATED);
      properties.set(value.path().toString(), Schemas.describe(options, value.description()));
    }
    return Schemas.objectOf(properties);
  }

  private static JsonNode applied(JsonNode reply, List<TypedValue> booleans, JsonNode answer) {
    JsonNode changed = answer.deepCopy();
    for (TypedValue value : booleans) {
      ObjectNode owner = (ObjectNode) changed.at(value.pointer().head());
      String key = value.pointer().last().getMatchingProperty();
      String said = reply.path(value.path().toString()).asText();
      if (said.equals(NOT_STATED)) {
        owner.remove(key);
      } else if (said.equals(YES) || said.equals(NO)) {
        owner.put(key, said.equals(YES));
      }
    }
    return changed;
  }
}
