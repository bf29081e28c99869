package dev.assay.internal.batch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One model's batches at its vendor. No call is repeated here. */
public interface BatchApi {
  /** What one batch may hold. */
  record Capacity(int requests, long bytes) {}

  /**
   * A batch as the vendor sees it.
   *
   * @param answered so far, if the vendor says
   * @param results what to hand to {@link #download}, once it has ended
   * @param failure why the vendor turned down the whole batch
   */
  record Status(
      String id,
      boolean ended,
      boolean cancelled,
      long answered,
      List<String> results,
      @Nullable ProviderException failure) {}

  /** A batch that may have come of a create call. It is certain if it bears that call's tag. */
  record Match(Status status, boolean certain) {}

  /** One line of the results. */
  sealed interface Line {
    String id();
  }

  record Answered(String id, Reply reply) implements Line {}

  /** The request itself is at fault. {@link #refusal} reads the record, which holds no key. */
  record Refused(String id, JsonNode record) implements Line {}

  /** It expired, was cancelled or met an outage, or else the account or the model is at fault. */
  record Unanswered(String id, @Nullable ProviderException fault) implements Line {}

  @FunctionalInterface
  interface LineReader {
    /** Says whether to go on. */
    boolean read(Line line) throws IOException;
  }

  /** The one call that is billed. It gives the batch's id. */
  @FunctionalInterface
  interface CreateCall {
    String send() throws IOException, InterruptedException, ProviderException;
  }

  Capacity capacity();

  /** What stands between two entries. */
  char separator();

  /** A request as an entry of a batch. */
  byte[] entry(String id, Request request) throws IOException;

  /** Does all that comes before the create call, which is safe to do again. */
  CreateCall prepare(String tag, Spool entries, Duration timeout)
      throws IOException, InterruptedException, ProviderException;

  /** The batches that a create call at about this time may have made. */
  List<Match> find(String tag, long requests, Instant sent)
      throws IOException, InterruptedException, ProviderException;

  /** Empty if the vendor knows no such batch. */
  Optional<Status> status(String id) throws IOException, InterruptedException, ProviderException;

  void cancel(String id) throws IOException, InterruptedException, ProviderException;

  /** Reads one of {@link Status#results()}, and says whether the vendor still had it. */
  boolean download(String results, LineReader reader)
      throws IOException, InterruptedException, ProviderException;

  /** What a live call would have thrown. */
  ProviderException refusal(String record, Request request);
}
