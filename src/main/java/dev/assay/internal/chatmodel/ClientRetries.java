package dev.assay.internal.chatmodel;

/** Finds out whether a client retries by itself, which cannot be turned off from outside. */
final class ClientRetries {
  private ClientRetries() {}

  /** Whether the client of this model had sent the request again before it failed. */
  static boolean wereMade(Object model, boolean streamed, ClientFailure failure) {
    if (failure.statedAttempts() > 1
        || exceeds(0, model, "openAiClient.clientOptions.maxRetries")
        || exceeds(0, model, "anthropicClient.clientOptions.maxRetries")) {
      return true;
    }
    if (failure.has("GenAiIOException") || failure.has("ApiException")) {
      return Reflective.read(model, Object.class, "genAiClient").isPresent()
          && Reflective.read(
                  model, Integer.class, "genAiClient.apiClient.httpOptions.retryOptions.attempts")
              .map(attempts -> attempts > 1)
              .orElse(true);
    }
    if (streamed) {
      return false; // the frameworks' own loops are around whole replies only
    }
    if (failure.has("TransientAiException") || failure.has("ResourceAccessException")) {
      // Spring Framework 7 counts retries, and Spring Retry counts attempts.
      return exceeds(0, model, "retryTemplate.retryPolicy.backOff.maxAttempts")
          || exceeds(1, model, "retryTemplate.retryPolicy.maxAttempts");
    }
    return !failure.has("NonRetriableException")
        && exceeds(0, model, "maxRetries", "maximumRetries");
  }

  private static boolean exceeds(int least, Object model, String... paths) {
    return Reflective.read(model, Number.class, paths)
        .filter(number -> number.longValue() > least)
        .isPresent();
  }
}
