package dev.assay.internal.chatmodel;

import dev.assay.provider.Message;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Request;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Keeps Assay's retries from multiplying a client's own, which cannot be turned off from outside.
 * Once a client has retried a request in vain, Assay's retries of it get the same failure, and
 * nothing more is sent.
 */
final class ClientRetries {
  private record Spent(ProviderException failure, Duration timeLeft) {}

  /** By the last message, which is the same object in a retry and in no other extraction. */
  private final Map<Message, Spent> spent = Collections.synchronizedMap(new WeakHashMap<>());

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

  void remember(Request request, ProviderException failure) {
    spent.put(lastMessage(request), new Spent(failure, request.timeLeft()));
  }

  /** A retry has less time left. A request that is sent twice by hand has not, and goes through. */
  void refuseAnother(Request request) throws ProviderException {
    Spent before = spent.get(lastMessage(request));
    if (before != null && request.timeLeft().compareTo(before.timeLeft()) < 0) {
      throw before.failure();
    }
  }

  private static Message lastMessage(Request request) {
    return request.messages().get(request.messages().size() - 1);
  }
}
