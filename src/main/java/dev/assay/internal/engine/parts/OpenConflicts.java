package dev.assay.internal.engine.parts;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.assay.internal.support.json.Json;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * The conflicts that are still to be settled. Where one request cannot show all of a field's
 * candidates, they are asked about a few at a time, and each one chosen meets the rest.
 */
final class OpenConflicts {
  /** So few are worth no second request, and each may have its room on top of the part length. */
  private static final int FEW = 12;

  private static final int ROOM_FOR_ONE = 120;

  private final Deque<Conflict> open;
  private final int partLength;
  private final int room;
  private final int perRequest;

  OpenConflicts(List<Conflict> conflicts, int partLength) {
    this.open = new ArrayDeque<>(conflicts);
    this.partLength = partLength;
    int count = Conflict.candidatesIn(conflicts);
    this.room = partLength + (count <= FEW ? count * ROOM_FOR_ONE : 0);
    boolean atOnce = count <= FEW || Conflict.fullPassages(conflicts, partLength).length() <= room;
    this.perRequest = atOnce ? count : Math.max(2, room / ROOM_FOR_ONE);
  }

  boolean isEmpty() {
    return open.isEmpty();
  }

  /** What to ask about next: whole conflicts, or the first candidates of one that has too many. */
  List<Conflict> next() {
    List<Conflict> next = new ArrayList<>();
    int left = perRequest;
    for (Conflict conflict : open) {
      left -= conflict.candidates().size();
      if (left < 0) {
        return next.isEmpty()
            ? List.of(conflict.among(conflict.candidates().subList(0, perRequest)))
            : next;
      }
      next.add(conflict);
    }
    return next;
  }

  /** The text that goes with {@link #next()}. */
  String passages() {
    String full = Conflict.fullPassages(next(), partLength);
    return full.length() <= room ? full : Conflict.passagesWithin(next(), room);
  }

  /** Takes the model's choices for {@link #next()}, and gives those that are final, by key. */
  ObjectNode settle(JsonNode choices) {
    ObjectNode settled = Json.object();
    for (Conflict asked : next()) {
      List<Piece> all = open.remove().candidates();
      JsonNode choice = choices.path(asked.key());
      List<Piece> rest = new ArrayList<>(all.subList(asked.candidates().size(), all.size()));
      if (rest.isEmpty()) {
        settled.set(asked.key(), choice);
      } else {
        asked.candidates().stream().filter(piece -> piece.json().equals(choice)).forEach(rest::add);
        open.addFirst(asked.among(rest));
      }
    }
    return settled;
  }
}
