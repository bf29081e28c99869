package dev.assay.internal.engine.parts;

import static java.util.stream.Collectors.joining;

import dev.assay.Span;
import dev.assay.internal.document.Layout;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.examples.WordIndex;
import dev.assay.internal.examples.Words;
import dev.assay.internal.prompt.Prompt;
import dev.assay.internal.schema.SchemaField;
import dev.assay.internal.schema.SchemaTree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Chooses the passages of a text that are likeliest to hold a schema's values. The start of the
 * text, each field and the end of the text take turns to name one, until there is no room.
 */
final class Passages {
  private static final String GAP = "\n[…]\n";
  private static final int SHORTEST = 200;
  private static final int LONGEST = 1_000;

  /** Enough of a word to find it with another ending: "governs" in "governed by". */
  private static final int STEM = 5;

  private static final Pattern CAMEL_HUMP = Pattern.compile("(?<=\\p{Ll})(?=\\p{Lu})");

  private final BitSet chosen = new BitSet();
  private int room;

  private Passages(int room) {
    this.room = room + GAP.length();
  }

  /** Stretches that are in order and apart, and that {@link #join} fits in the room. */
  static List<Span> choose(Source source, Layout layout, Prompt<?> prompt, int room) {
    List<Words> fields = fieldsOf(prompt);
    int length = Math.min(LONGEST, Math.max(SHORTEST, room / (fields.size() + 2) - GAP.length()));
    List<Span> all =
        Splitter.split(source, layout, length).stream()
            .filter(span -> !span.text().isBlank())
            .toList();
    List<List<Span>> rankings = rankings(all, fields, 2 * room / length);
    TableHeaders headers = new TableHeaders(source, layout);
    Passages passages = new Passages(room);
    for (int turn = 0; turn < rankings.get(0).size(); turn++) {
      for (List<Span> ranking : rankings) {
        if (turn < ranking.size() && passages.takeIfItFits(ranking.get(turn))) {
          headers.before(ranking.get(turn)).ifPresent(passages::takeIfItFits);
        }
      }
    }
    return passages.stretchesOf(source);
  }

  /** The passages as one text, which shows where something was left out. */
  static String join(List<Span> passages) {
    return passages.stream().map(span -> span.text().strip()).collect(joining(GAP));
  }

  /** The words of each field's name and description. A lone value has the instructions instead. */
  private static List<Words> fieldsOf(Prompt<?> prompt) {
    SchemaTree tree = prompt.output().tree();
    List<String> fields =
        SchemaField.allOf(tree).stream()
            .filter(field -> !field.isTag())
            .map(
                field ->
                    CAMEL_HUMP.matcher(field.path()).replaceAll(" ") + " " + field.description())
            .distinct()
            .toList();
    String whole = prompt.instructions() + " " + String.join(" ", tree.descriptions());
    return (fields.isEmpty() ? List.of(whole) : fields)
        .stream().map(words -> new Words(words, STEM)).toList();
  }

  /** Titles and names stand at the start of a text, totals and signatures at its end. */
  private static List<List<Span>> rankings(List<Span> all, List<Words> fields, int depth) {
    // The index prefers the later of equals, so it is filled from the end.
    List<Span> backwards =
        IntStream.rangeClosed(1, all.size()).mapToObj(i -> all.get(all.size() - i)).toList();
    WordIndex index = new WordIndex();
    backwards.forEach(span -> index.add(new Words(span.text(), STEM)));
    List<List<Span>> rankings = new ArrayList<>();
    rankings.add(all.stream().limit(depth).toList());
    for (Words field : fields) {
      rankings.add(index.nearest(field, depth, any -> true).stream().map(backwards::get).toList());
    }
    rankings.add(backwards.stream().limit(depth).toList());
    return rankings;
  }

  private boolean takeIfItFits(Span passage) {
    int fresh = passage.text().length() - chosen.get(passage.start(), passage.end()).cardinality();
    if (fresh == 0 || fresh + GAP.length() > room) {
      return false;
    }
    room -= fresh + GAP.length();
    chosen.set(passage.start(), passage.end());
    return true;
  }

  private List<Span> stretchesOf(Source source) {
    List<Span> stretches = new ArrayList<>();
    for (int at = chosen.nextSetBit(0); at >= 0; at = chosen.nextSetBit(chosen.nextClearBit(at))) {
      stretches.add(source.span(at, chosen.nextClearBit(at)));
    }
    return stretches;
  }
}
