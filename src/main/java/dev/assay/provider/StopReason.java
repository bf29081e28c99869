package dev.assay.provider;

/**
 * Why a model stopped writing. Only a {@link #COMPLETE} reply is parsed. Constants may be added.
 */
public enum StopReason {
  /** The model finished its answer. */
  COMPLETE,
  /**
   * The reply hit the output cap or the context window. It is asked for again with a larger cap,
   * unless it {@linkplain Reply#hitServerLimit hit a limit of the server's}.
   */
  TRUNCATED,
  /** The model or a content filter declined. The extraction ends as {@code REFUSED}. */
  REFUSED,
  /** The server gave up on the model's output as malformed. The same request is sent again. */
  MALFORMED,
  /** Any other reason. The extraction ends as {@code PROVIDER_FAILED}. */
  UNKNOWN
}
