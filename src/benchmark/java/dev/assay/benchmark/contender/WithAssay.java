package dev.assay.benchmark.contender;

import dev.assay.Extraction;
import dev.assay.Extractor;
import dev.assay.provider.Providers;
import dev.assay.support.Invoice;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/** Assay with its default settings, validation included. */
public final class WithAssay implements Contender {
  private final Extractor<Invoice> invoices;

  public WithAssay(String baseUrl) {
    invoices =
        Extractor.of(Invoice.class)
            .withProvider(Providers.openAiCompatible(baseUrl, MODEL).withApiKey(KEY));
  }

  @Override
  public Invoice extract(String text) {
    return invoices.extract(text).orElseThrow();
  }

  @Override
  public CompletableFuture<Invoice> start(String text, Executor threads) {
    return invoices.extractAsync(text).thenApply(Extraction::orElseThrow);
  }
}
