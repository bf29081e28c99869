package dev.assay.benchmark.contender;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import dev.assay.support.Invoice;
import java.io.IOException;
import java.nio.file.Files;
import java.util.concurrent.TimeUnit;
import okhttp3.ConnectionPool;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;

/** The least that any library must do: send a ready request, and read the reply with no checks. */
public final class Floor implements Contender {
  private final ObjectMapper jackson = new ObjectMapper().registerModule(new JavaTimeModule());
  private final OkHttpClient client =
      new OkHttpClient.Builder()
          .connectionPool(new ConnectionPool(1_000, 4, TimeUnit.SECONDS))
          .build();
  private final Request request;

  public Floor(String baseUrl) throws IOException {
    request =
        new Request.Builder()
            .url(baseUrl.concat("/chat/completions"))
            .header("Authorization", "Bearer " + KEY)
            .post(
                RequestBody.create(
                    Files.readAllBytes(Workload.at(baseUrl).requestFile()),
                    MediaType.get("application/json")))
            .build();
  }

  @Override
  public Invoice extract(String text) throws IOException {
    try (Response response = client.newCall(request).execute()) {
      JsonNode envelope = jackson.readTree(response.body().bytes());
      String content = envelope.path("choices").path(0).path("message").path("content").asText();
      return jackson.readValue(content, Invoice.class);
    }
  }
}
