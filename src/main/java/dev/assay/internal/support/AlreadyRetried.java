package dev.assay.internal.support;

/**
 * Marks a failure that a framework's client has retried in vain, so that Assay's retries do not
 * multiply the client's. It is a suppressed exception, which leaves the failure's cause as it is.
 */
public final class AlreadyRetried extends Exception {
  private static final long serialVersionUID = 1L;

  private AlreadyRetried() {
    super("The client has already retried", null, false, false);
  }

  public static void mark(Throwable failure) {
    failure.addSuppressed(new AlreadyRetried());
  }

  public static boolean marks(Throwable failure) {
    for (Throwable suppressed : failure.getSuppressed()) {
      if (suppressed instanceof AlreadyRetried) {
        return true;
      }
    }
    return false;
  }
}
