package dev.assay.benchmark.contender;

import dev.assay.support.Invoice;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** One way to get an invoice out of a text. Its constructor takes the base URL of a server. */
public interface Contender {
  String MODEL = "test-model";
  String KEY = "sk-benchmark-0123456789abcdefghijklmnopqrstuvwxyz";

  /** Throws if there is no value. */
  Invoice extract(String text) throws IOException;

  /** Starts an extraction, on one of these threads unless the library has its own. */
  default CompletableFuture<Invoice> start(String text, Executor threads) {
    return CompletableFuture.supplyAsync(
        () -> {
          try {
            return extract(text);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        },
        threads);
  }
}
