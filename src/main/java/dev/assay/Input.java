package dev.assay;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.document.InputAccess;
import dev.assay.internal.document.Layout;
import dev.assay.internal.support.json.Fingerprint;
import dev.assay.internal.support.json.Json;
import dev.assay.provider.Attachment;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to extract from: a text, and whatever else belongs to this one call. Checks and traces see
 * all of it; fingerprints leave it out. Immutable.
 */
public final class Input {
  static {
    InputAccess.install(
        new InputAccess() {
          @Override
          public Layout layoutOf(Input input) {
            return input.layout;
          }

          @Override
          public Input withLayout(Input input, Layout layout) {
            return input.with(input.heldOut, layout);
          }

          @Override
          public Input heldOut(Input input) {
            return input.with(true, input.layout);
          }

          @Override
          public boolean isHeldOut(Input input) {
            return input.heldOut;
          }
        });
  }

  private final String text;
  private final List<Attachment> attachments;
  private final @Nullable String id;
  private final @Nullable String context;
  private final @Nullable Instant deadline;
  private final boolean heldOut;
  private final Layout layout;

  private Input(
      String text,
      List<Attachment> attachments,
      @Nullable String id,
      @Nullable String context,
      @Nullable Instant deadline,
      boolean heldOut,
      Layout layout) {
    this.text = text;
    this.attachments = attachments;
    this.id = id;
    this.context = context;
    this.deadline = deadline;
    this.heldOut = heldOut;
    this.layout = layout;
  }

  /** A text, which reaches the model unchanged. It may be empty if something is then attached. */
  public static Input of(String text) {
    return new Input(requireNonNull(text, "text"), List.of(), null, null, null, false, Layout.NONE);
  }

  /** A copy with your name for this input. It appears in logs, and is never sent to the model. */
  public Input withId(String name) {
    return new Input(
        text, attachments, requireNonNull(name, "name"), context, deadline, heldOut, layout);
  }

  /**
   * A copy with background that helps to read this text, such as the day on which it was sent. The
   * model gets it apart from the text, and the cached part of the prompt stays as it is.
   */
  public Input withContext(String background) {
    return new Input(
        text, attachments, id, requireNonNull(background, "background"), deadline, heldOut, layout);
  }

  /**
   * A copy that ends as {@code TIMEOUT} at this moment, if the extractor's timeout is not sooner.
   */
  public Input withDeadline(Instant moment) {
    return new Input(
        text, attachments, id, context, requireNonNull(moment, "moment"), heldOut, layout);
  }

  /**
   * A copy with one more image or PDF. A model that cannot take it gives {@code REQUEST_REJECTED}.
   */
  public Input withAttachment(Attachment attachment) {
    List<Attachment> all =
        Stream.concat(attachments.stream(), Stream.of(requireNonNull(attachment, "attachment")))
            .toList();
    return new Input(text, all, id, context, deadline, heldOut, layout);
  }

  private Input with(boolean heldOut, Layout layout) {
    return new Input(text, attachments, id, context, deadline, heldOut, layout);
  }

  /** The text, as it was given. */
  public String text() {
    return text;
  }

  /** The images and PDFs, in the order in which they were added. */
  public List<Attachment> attachments() {
    return attachments;
  }

  /** The name from {@link #withId}. */
  public Optional<String> id() {
    return Optional.ofNullable(id);
  }

  /** The background from {@link #withContext}. */
  public Optional<String> context() {
    return Optional.ofNullable(context);
  }

  /** The moment from {@link #withDeadline}. */
  public Optional<Instant> deadline() {
    return Optional.ofNullable(deadline);
  }

  Input withoutDeadline() {
    return new Input(text, attachments, id, context, null, heldOut, layout);
  }

  /** The id, the length and a hash of the text, but not the text, which may be personal data. */
  @Override
  public String toString() {
    return "Input["
        + (id == null ? "" : "id " + Json.quote(id) + ", ")
        + text.length()
        + " characters, hash "
        + Fingerprint.of(text)
        + "]";
  }
}
