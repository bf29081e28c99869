package dev.assay.internal.reply;

import dev.assay.Forgiveness;
import dev.assay.internal.support.json.Flaw;
import dev.assay.internal.support.json.IssueFactory;
import dev.assay.internal.support.json.StrictParser;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Picks the answer out of a reply. It looks past wrapping and reports what it looked past, but
 * never edits a value, and never chooses between two different answers.
 *
 * @param looseSyntax whether to take trailing commas, comments and single quotes
 */
public record JsonFinder(StrictParser parser, boolean looseSyntax) {
  private static final Pattern OPENING_FENCE =
      Pattern.compile("(?<![`~])(?:`{3,}+|~{3,}+)[ \\t]*+[\\w+-]*+\\z");
  private static final Pattern CLOSING_FENCE = Pattern.compile("\\A(?:`{3,}+|~{3,}+)");
  private static final Pattern FENCED = Pattern.compile("(?s)(```|~~~)\\w*+\\s(.*?)\\1?");

  public Finding find(String reply, AnswerLook look) {
    String text = (reply.startsWith("\uFEFF") ? reply.substring(1) : reply).strip();
    boolean mayBeBare = text.startsWith("\"") || (text.startsWith("{") && text.endsWith("}"));
    if (mayBeBare
        && parse(text) instanceof Finding.Found whole
        // Loose syntax would take a second answer, or the end of reasoning, for a comment.
        && (whole.wrappings().isEmpty() || text.startsWith("\""))) {
      return whole;
    }
    Scan scan = new Scan(text, this::parse);
    List<Candidate> candidates = scan.candidates();
    if (candidates.isEmpty()) {
      return scalar(scan, text);
    }
    List<Candidate> answers =
        candidates.size() == 1
            ? candidates
            : candidates.stream().filter(candidate -> look.fits(candidate, text)).toList();
    // With no likely answer, the longest candidate gives the model the most useful feedback.
    Candidate chosen =
        Collections.max(
            answers.isEmpty() ? candidates : answers, Comparator.comparingInt(Candidate::length));
    if (!(chosen.reading() instanceof Finding.Found found)) {
      return chosen.reading();
    }
    if (answers.size() > 1
        && !answers.stream()
            .allMatch(answer -> answer.equals(chosen) || answer.sameValueAs(chosen))) {
      return new Finding.NotFound(
          new Flaw(
              IssueFactory.AMBIGUOUS,
              "the reply holds more than one answer, and they differ; give exactly one"));
    }
    return wrapped(
        found, scan, scan.visible(0, chosen.start()), scan.visible(chosen.end(), text.length()));
  }

  private Finding parse(String json) {
    try {
      return new Finding.Found(parser.parse(json), Set.of());
    } catch (StrictParser.Unreadable strictly) {
      return looseSyntax ? parseLoosely(json) : new Finding.NotFound(strictly.flaw());
    }
  }

  private Finding parseLoosely(String json) {
    try {
      return new Finding.Found(parser.parseLoosely(json), Set.of(Forgiveness.LOOSE_SYNTAX));
    } catch (StrictParser.Unreadable e) {
      return new Finding.NotFound(e.flaw());
    }
  }

  /** A number or a string counts only when it is all that was said: prose is full of them. */
  private Finding scalar(Scan scan, String text) {
    String visible = scan.visible(0, text.length());
    Matcher fenced = FENCED.matcher(visible);
    String fence = fenced.matches() ? "```" : "";
    if (parse(fence.isEmpty() ? visible : fenced.group(2)) instanceof Finding.Found found) {
      return wrapped(found, scan, fence, fence);
    }
    String detail =
        scan.sawReasoning()
            ? "the reply holds no JSON outside its reasoning"
            : "the reply is prose, and holds no JSON";
    return new Finding.NotFound(new Flaw(IssueFactory.NO_JSON, detail));
  }

  private static Finding wrapped(Finding.Found found, Scan scan, String before, String after) {
    Set<Forgiveness> wrappings = EnumSet.noneOf(Forgiveness.class);
    wrappings.addAll(found.wrappings());
    if (scan.sawReasoning()) {
      wrappings.add(Forgiveness.REASONING_BLOCK);
    }
    Matcher opening = OPENING_FENCE.matcher(before);
    boolean hasText = !before.isEmpty() || !after.isEmpty();
    if (opening.find()) {
      wrappings.add(Forgiveness.CODE_FENCE);
      hasText = opening.start() > 0 || !CLOSING_FENCE.matcher(after).replaceFirst("").isEmpty();
    }
    if (hasText) {
      wrappings.add(Forgiveness.SURROUNDING_TEXT);
    }
    return new Finding.Found(found.json(), wrappings);
  }
}
