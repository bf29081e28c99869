package dev.assay.internal.examples;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import dev.assay.internal.evidence.Grounding;
import dev.assay.internal.evidence.Leaf;
import dev.assay.internal.evidence.Leaves;
import dev.assay.internal.evidence.Source;
import dev.assay.internal.schema.SchemaTree;
import dev.assay.internal.schema.TypedValue;
import dev.assay.internal.support.json.FieldPath;
import dev.assay.internal.support.json.Json;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Improves an answer, with no call, by labelled values that its source holds. A value that the
 * source holds is never exchanged for one from another place, since a good model may have found
 * what no row has.
 */
public final class Amendments {
  /** A value that the rows propose. */
  private record Proposal(JsonNode value, Support support) {
    /** A number may recur by chance, so it takes more rows than a text does. */
    boolean isFirm() {
      int agreeing = support.agreeing().size();
      return agreeing >= (value.isNumber() ? 3 : 1) && agreeing >= 4 * support.disagreeing();
    }
  }

  private final Precedents precedents;
  private final Grounding original;
  private final SchemaTree tree;
  private final Source source;
  private final JsonNode answer;
  private final Map<String, List<String>> rowsByPath = new LinkedHashMap<>();

  public Amendments(Precedents precedents, Grounding original, SchemaTree tree, Source source) {
    this.precedents = precedents;
    this.original = original;
    this.tree = tree;
    this.source = source;
    this.answer = original.answer().deepCopy();
    quoted().forEach(this::complete);
    quoted().forEach(this::trim);
    quoted().forEach(this::removeIfAnothers);
    emptyFields().forEach(this::fill);
  }

  /** The paths that were changed, each with the ids of the rows that speak for the change. */
  public Map<String, List<String>> rowsByPath() {
    return Collections.unmodifiableMap(rowsByPath);
  }

  /** The amended answer. What was put right is no longer unfounded, nor dropped. */
  public Grounding grounding() {
    Predicate<Leaf> stands = leaf -> !rowsByPath.containsKey(leaf.path().toString());
    return new Grounding(
        answer,
        original.dropped().stream().filter(stands).toList(),
        original.unfounded().stream().filter(stands).toList());
  }

  /** "Acme" becomes "Acme Tools Ltd" where the rows have that, and the source has it whole. */
  private void complete(Leaf leaf) {
    Words piece = new Words(leaf.value().asText());
    if (leaf.value().isTextual() && !isLabelled(leaf)) {
      choose(
          leaf.path(),
          proposalsFor(leaf.path())
              .filter(
                  whole ->
                      new Words(whole.value().asText()).contain(piece)
                          && isFree(whole.value(), leaf.path())));
    }
  }

  /** "Acme Tools Ltd" becomes "Acme Tools" where the rows that have the former say so. */
  private void trim(Leaf leaf) {
    Words whole = new Words(leaf.value().asText());
    String field = Precedent.fieldOf(leaf.path());
    choose(
        leaf.path(),
        precedents.valuesOf(leaf.path()).stream()
            .filter(
                piece ->
                    leaf.value().isTextual()
                        && piece.isTextual()
                        && !Precedent.alike(piece, leaf.value())
                        && whole.contain(new Words(piece.asText())))
            .filter(piece -> !source.placesOf(piece).isEmpty())
            .map(piece -> new Proposal(piece, precedents.tally(field, piece, whole)))
            .filter(Proposal::isFirm));
  }

  /**
   * Where two fields claim the one place of a value, and the rows give it only to the other, takes
   * it out of this one.
   */
  private void removeIfAnothers(Leaf leaf) {
    if (!leaf.optional() || source.placesOf(leaf.value()).size() != 1 || isLabelled(leaf)) {
      return;
    }
    Words words = new Words(leaf.value().asText());
    quoted().stream()
        .filter(other -> words.isSameAs(new Words(other.value().asText())))
        .map(other -> precedents.supportOf(other.path(), other.value()))
        .filter(support -> support.agreeing().size() > support.disagreeing())
        .findFirst()
        .ifPresent(support -> set(leaf.path(), new Proposal(NullNode.instance, support)));
  }

  private boolean isLabelled(Leaf leaf) {
    return !precedents.supportOf(leaf.path(), leaf.value()).agreeing().isEmpty();
  }

  private void fill(FieldPath path) {
    choose(path, proposalsFor(path).filter(proposal -> isFree(proposal.value(), path)));
  }

  /**
   * The labelled values of a field that the source holds, and that rows which hold them give it.
   */
  private Stream<Proposal> proposalsFor(FieldPath path) {
    return precedents.valuesOf(path).stream()
        .filter(value -> !value.isBoolean() && precedents.inputHas(value))
        .map(value -> new Proposal(value, precedents.supportOf(path, value)))
        .filter(Proposal::isFirm);
  }

  /** Takes the one proposal, or the one of which all others are pieces. */
  private void choose(FieldPath path, Stream<Proposal> proposals) {
    List<Proposal> all = proposals.toList();
    all.stream()
        .filter(
            longest ->
                all.stream()
                    .allMatch(
                        other ->
                            new Words(longest.value().asText())
                                .contain(new Words(other.value().asText()))))
        .findFirst()
        .ifPresent(proposal -> set(path, proposal));
  }

  /** Whether the source has the value at a place that no other value of the answer could claim. */
  private boolean isFree(JsonNode value, FieldPath own) {
    BitSet claimed = new BitSet();
    Leaves.of(answer, tree).stream()
        .filter(leaf -> !leaf.path().toString().equals(own.toString()))
        .map(Leaf::value)
        .distinct()
        .flatMap(other -> source.placesOf(other).stream())
        .forEach(place -> claimed.set(place.start(), place.end()));
    return source.placesOf(value).stream()
        .anyMatch(place -> claimed.get(place.start(), place.end()).isEmpty());
  }

  private void set(FieldPath path, Proposal proposal) {
    path.set(answer, proposal.value());
    rowsByPath.put(path.toString(), proposal.support().agreeing());
  }

  /** In a list, the rows cannot say which element is meant. */
  private static boolean isField(FieldPath path) {
    return !path.isInList() && !path.toString().isEmpty();
  }

  private List<Leaf> quoted() {
    return Leaves.of(answer, tree).stream()
        .filter(leaf -> leaf.choices().isEmpty() && isField(leaf.path()))
        .toList();
  }

  private List<FieldPath> emptyFields() {
    return TypedValue.allIn(answer, tree).stream()
        .filter(value -> value.json().isObject() && !value.path().isInList())
        .flatMap(object -> object.taken().propertyNames().stream().map(object.path()::property))
        .filter(path -> Json.isNothing(path.in(answer)))
        .toList();
  }
}
