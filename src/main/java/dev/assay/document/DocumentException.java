package dev.assay.document;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** A file could not be read. The message names the cause, and the setting or library that helps. */
public final class DocumentException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why a file could not be read. Later releases may add kinds. */
  public enum Kind {
    /** The file is missing, is a folder, or may not be opened. */
    UNREADABLE,
    /** It has no bytes, or no text. */
    EMPTY,
    /** Its format is unknown, or is not one that Assay reads. */
    UNSUPPORTED,
    /** It is cut short, or breaks the rules of its format. */
    DAMAGED,
    /** It needs a password, or another one. */
    ENCRYPTED,
    /** It is past a limit on bytes, text, pages, pixels or nesting, or does not fit in the heap. */
    TOO_LARGE,
    /** Reading it took longer than {@link DocumentOptions#withTimeout} allows. */
    TIMEOUT,
    /** The thread was interrupted, and still has that status. */
    INTERRUPTED,
    /** It needs a library, Tesseract or a language that is not installed. */
    NOT_INSTALLED,
    /** The OCR failed on a page. */
    OCR_FAILED
  }

  private final Kind kind;

  /** An exception of this kind. An {@link Ocr} may throw one to choose how its failure is told. */
  public DocumentException(Kind kind, String message, @Nullable Throwable cause) {
    super(requireNonNull(message, "message"), cause);
    this.kind = requireNonNull(kind, "kind");
  }

  /** The cause, for a program to act on. */
  public Kind kind() {
    return kind;
  }
}
