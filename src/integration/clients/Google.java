package dev.assay.integration;

import com.google.genai.Client;
import com.google.genai.types.HttpOptions;
import com.google.genai.types.HttpRetryOptions;

/** Google's client on the route that takes a key, and so looks for no credentials. */
final class Google {
  private Google() {}

  static Client client(Setup setup) {
    HttpRetryOptions.Builder retries =
        HttpRetryOptions.builder().attempts(setup.retries() + 1).initialDelay(0.01);
    return Client.builder()
        .vertexAI(false)
        .apiKey(setup.key())
        .httpOptions(HttpOptions.builder().baseUrl(setup.url()).retryOptions(retries).build())
        .build();
  }
}
