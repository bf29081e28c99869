package dev.assay.provider;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One turn of a conversation. When the model's turn holds tool calls, the user's turn after it is
 * the result of every one of them.
 */
public final class Message {
  /** Who is speaking. */
  public enum Role {
    /** Assay: with the text of each example, then the input, then what was wrong. */
    USER,
    /** The model, in a reply that is being repaired; or an example's answer, as text. */
    ASSISTANT
  }

  private final String text;
  private final List<Attachment> attachments;
  private final @Nullable Reply reply;

  private Message(String text, List<Attachment> attachments, @Nullable Reply reply) {
    this.text = requireNonNull(text, "text");
    this.attachments = List.copyOf(attachments);
    this.reply = reply;
  }

  /** A user's turn of text alone. */
  public static Message user(String text) {
    return user(text, List.of());
  }

  /** A user's turn with images or PDFs. */
  public static Message user(String text, List<Attachment> attachments) {
    return new Message(text, attachments, null);
  }

  /** The model's turn, replayed as it came. */
  public static Message assistant(Reply reply) {
    return new Message(reply.text(), List.of(), reply);
  }

  /** Who is speaking. Turns alternate, and the first and last are the user's. */
  public Role role() {
    return reply == null ? Role.USER : Role.ASSISTANT;
  }

  /** What was said; empty when the model only called the tool. */
  public String text() {
    return text;
  }

  /** The images and PDFs of a user's turn. Only media types that the model takes appear here. */
  public List<Attachment> attachments() {
    return attachments;
  }

  /** For the model's turn, the reply. Any tool calls and state in it are from this provider. */
  public Optional<Reply> reply() {
    return Optional.ofNullable(reply);
  }

  /** Leaves out the text, which may be personal data. */
  @Override
  public String toString() {
    return "Message[" + role() + ", " + text.length() + " characters]";
  }
}
