package dev.assay.internal.examples;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;

/**
 * Finds the texts that are most like another, by the cosine of their terms, each weighted by its
 * rarity. A search costs the same however many texts there are: it looks through the lists of the
 * rarest terms until a budget is spent, and then compares the best of what it met in full. Texts
 * are numbered from 0. Searches may run together, but not beside a change.
 */
public final class WordIndex {
  private static final int ENTRIES_READ = 20_000;

  /** So that no one common term spends the whole budget. Its newest texts are the ones read. */
  private static final int ENTRIES_OF_A_TERM = 2_000;

  private static final int COMPARED_IN_FULL = 400;

  /** A term, and the texts that have it. A removed text stays listed, but is not counted. */
  private static final class Term {
    int[] texts = new int[1];
    int listed;
    int count;

    void add(int text) {
      texts = listed == texts.length ? Arrays.copyOf(texts, 2 * listed) : texts;
      texts[listed++] = text;
      count++;
    }
  }

  private final Map<String, Term> terms = new HashMap<>();
  private final List<List<Term>> texts = new ArrayList<>();
  private int size;

  /** Gives the text the next number. */
  public void add(Words text) {
    List<Term> own =
        text.terms().stream()
            .map(term -> terms.computeIfAbsent(term, unused -> new Term()))
            .toList();
    own.forEach(term -> term.add(texts.size()));
    texts.add(own);
    size++;
  }

  void remove(int text) {
    texts.set(text, List.of()).forEach(term -> term.count--);
    size--;
  }

  /**
   * The nearest of the allowed texts that share a term with this one, the newer of equals first.
   */
  public List<Integer> nearest(Words text, int most, IntPredicate allowed) {
    List<Term> rarestFirst =
        text.terms().stream()
            .map(terms::get)
            .filter(term -> term != null && term.count > 0)
            .sorted(Comparator.comparingInt(term -> term.count))
            .toList();
    Set<Term> wanted = new HashSet<>(rarestFirst);
    Map<Integer, Double> cosines = new HashMap<>();
    best(overlaps(rarestFirst), Math.max(most, COMPARED_IN_FULL), allowed)
        .forEach(candidate -> cosines.put(candidate, cosine(texts.get(candidate), wanted)));
    return best(cosines, most, allowed);
  }

  private Map<Integer, Double> overlaps(List<Term> rarestFirst) {
    Map<Integer, Double> overlaps = new HashMap<>();
    int left = ENTRIES_READ;
    for (Term term : rarestFirst) {
      int read = Math.min(term.listed, Math.min(left, ENTRIES_OF_A_TERM));
      double weight = weightOf(term);
      for (int i = term.listed - read; i < term.listed; i++) {
        overlaps.merge(term.texts[i], weight, Double::sum);
      }
      left -= read;
    }
    return overlaps;
  }

  /** Without the length of what is wanted, which is the same for all. */
  private double cosine(List<Term> text, Set<Term> wanted) {
    double shared = 0;
    double all = 0;
    for (Term term : text) {
      double weight = weightOf(term);
      shared += wanted.contains(term) ? weight : 0;
      all += weight;
    }
    return shared / Math.sqrt(all);
  }

  private double weightOf(Term term) {
    double rarity = Math.log(1 + (double) size / term.count);
    return rarity * rarity;
  }

  private static List<Integer> best(Map<Integer, Double> scores, int most, IntPredicate allowed) {
    return scores.entrySet().stream()
        .filter(entry -> allowed.test(entry.getKey()))
        .sorted(
            Map.Entry.<Integer, Double>comparingByValue()
                .thenComparing(Map.Entry.comparingByKey())
                .reversed())
        .limit(most)
        .map(Map.Entry::getKey)
        .toList();
  }
}
