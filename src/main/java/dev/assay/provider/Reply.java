package dev.assay.provider;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a model answered, in no vendor's terms. Immutable. */
public final class Reply {
  private final String text;
  private final List<ToolCall> toolCalls;
  private final StopReason stopReason;
  private final boolean hitServerLimit;
  private final Usage usage;
  private final @Nullable String note;
  private final @Nullable String state;
  private final List<TokenProbability> tokenProbabilities;

  private Reply(
      String text,
      List<ToolCall> toolCalls,
      StopReason stopReason,
      boolean hitServerLimit,
      Usage usage,
      @Nullable String note,
      @Nullable String state,
      List<TokenProbability> tokenProbabilities) {
    this.text = requireNonNull(text, "text");
    this.toolCalls = List.copyOf(toolCalls);
    this.stopReason = requireNonNull(stopReason, "stopReason");
    this.hitServerLimit = hitServerLimit;
    this.usage = requireNonNull(usage, "usage");
    this.note = note;
    this.state = state;
    this.tokenProbabilities = List.copyOf(tokenProbabilities);
  }

  /**
   * A complete reply of this text, with no usage. If the server says why the model stopped, pass
   * that on with {@link #withStopReason}: a cut-off reply can look whole.
   */
  public static Reply of(String text) {
    return new Reply(
        text, List.of(), StopReason.COMPLETE, false, Usage.NONE, null, null, List.of());
  }

  /** A copy with these {@link #toolCalls()}. */
  public Reply withToolCalls(List<ToolCall> calls) {
    return new Reply(
        text, calls, stopReason, hitServerLimit, usage, note, state, tokenProbabilities);
  }

  /** A copy with this {@link #stopReason()}. */
  public Reply withStopReason(StopReason reason) {
    return new Reply(
        text, toolCalls, reason, hitServerLimit, usage, note, state, tokenProbabilities);
  }

  /** A copy with this {@link #hitServerLimit()}. */
  public Reply withHitServerLimit(boolean hit) {
    return new Reply(text, toolCalls, stopReason, hit, usage, note, state, tokenProbabilities);
  }

  /** A copy with this {@link #usage()}. */
  public Reply withUsage(Usage tokens) {
    return new Reply(
        text, toolCalls, stopReason, hitServerLimit, tokens, note, state, tokenProbabilities);
  }

  /** A copy with this {@link #note()}. */
  public Reply withNote(String words) {
    return new Reply(
        text,
        toolCalls,
        stopReason,
        hitServerLimit,
        usage,
        requireNonNull(words, "words"),
        state,
        tokenProbabilities);
  }

  /** A copy with this {@link #state()}. */
  public Reply withState(String opaque) {
    return new Reply(
        text,
        toolCalls,
        stopReason,
        hitServerLimit,
        usage,
        note,
        requireNonNull(opaque, "opaque"),
        tokenProbabilities);
  }

  /** A copy with these {@link #tokenProbabilities()}. */
  public Reply withTokenProbabilities(List<TokenProbability> tokens) {
    return new Reply(text, toolCalls, stopReason, hitServerLimit, usage, note, state, tokens);
  }

  /** The answer without any reasoning that the server set apart, or the words of a refusal. */
  public String text() {
    return text;
  }

  /** The calls of the tool, in order. If there are any, they are the answer and the text is not. */
  public List<ToolCall> toolCalls() {
    return toolCalls;
  }

  /** Why the model stopped. */
  public StopReason stopReason() {
    return stopReason;
  }

  /**
   * Whether a {@link StopReason#TRUNCATED} reply was cut off by a limit of the server's own, such
   * as the context window. A larger cap would not help, so Assay does not ask again. Defaults to
   * false.
   */
  public boolean hitServerLimit() {
    return hitServerLimit;
  }

  /** The tokens that this call spent. */
  public Usage usage() {
    return usage;
  }

  /**
   * Why a reply is empty or did not end normally, for the error's message: the server's own name
   * for the stop reason, say, or that only the reasoning field held text.
   */
  public Optional<String> note() {
    return Optional.ofNullable(note);
  }

  /**
   * Whatever the provider needs to replay this turn in a repair, such as signed reasoning. Assay
   * never reads it, and hands it back only to the same provider, in the same conversation.
   */
  public Optional<String> state() {
    return Optional.ofNullable(state);
  }

  /**
   * The tokens that the model wrote, in order; empty if the server gave none. They may include
   * reasoning and the markup of a tool call. Tokens that do not spell the answer are ignored.
   */
  public List<TokenProbability> tokenProbabilities() {
    return tokenProbabilities;
  }

  /** Leaves out the text, which may be personal data. */
  @Override
  public String toString() {
    return "Reply["
        + stopReason
        + ", "
        + text.length()
        + " characters, "
        + toolCalls.size()
        + " tool calls]";
  }
}
