package dev.assay.internal.reply;

import java.util.Optional;

/**
 * Reads the start of a reply as it arrives, up to where the answer begins: after nothing but space,
 * a fence and closed reasoning. Prose may be reasoning whose opening tag a template wrote, and only
 * the end of the reply can tell, so no answer begins after it unless a closing tag comes first.
 */
public final class LeadIn {
  private enum State {
    CLEAR,
    FENCE,
    PROSE,
    REASONING
  }

  private State state = State.CLEAR;
  private String undecided = "";
  private String reasoningName = "";
  private int depth;
  private boolean justOpened;

  /** The rest of the text from the answer's first bracket, once that has come. */
  public Optional<String> skip(String piece) {
    String text = undecided + piece;
    undecided = "";
    int position = 0;
    while (position < text.length()) {
      char c = text.charAt(position);
      if (ReasoningTag.canStartWith(c)) {
        String ahead =
            text.substring(position, Math.min(text.length(), position + ReasoningTag.LONGEST));
        ReasoningTag.Search search = new ReasoningTag.Search(ahead);
        ReasoningTag tag = search.at(0);
        if (tag != null) {
          meet(tag);
          position += tag.end();
          continue;
        }
        if (search.ranOutOfText() && ahead.length() < ReasoningTag.LONGEST) {
          undecided = ahead;
          break;
        }
      }
      if ((c == '{' || c == '[') && (state == State.CLEAR || state == State.FENCE)) {
        return Optional.of(text.substring(position));
      }
      meet(c);
      position++;
    }
    return Optional.empty();
  }

  private void meet(ReasoningTag tag) {
    if (state != State.REASONING) {
      state = tag.opens() ? State.REASONING : State.CLEAR;
      reasoningName = tag.name();
      depth = 1;
      justOpened = true;
    } else if (tag.name().equals(reasoningName) && !(tag.opens() && justOpened)) {
      depth += tag.opens() ? 1 : -1;
      state = depth == 0 ? State.CLEAR : State.REASONING;
    }
  }

  private void meet(char c) {
    boolean space = Character.isWhitespace(c) || c == '\uFEFF';
    justOpened &= space;
    if (state == State.CLEAR || state == State.FENCE) {
      boolean fence =
          c == '`' || c == '~' || (state == State.FENCE && Character.isLetterOrDigit(c));
      state = space ? State.CLEAR : fence ? State.FENCE : State.PROSE;
    }
  }
}
