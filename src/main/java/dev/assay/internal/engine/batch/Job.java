package dev.assay.internal.engine.batch;

import dev.assay.internal.storage.replies.JobLedger;
import dev.assay.internal.storage.replies.ReplyTable;
import dev.assay.provider.Provider;
import java.util.Map;
import java.util.Optional;

/** What stays the same throughout a job. */
record Job(
    JobLedger ledger, ReplyTable replies, Map<String, BatchModel> models, BatchSettings settings) {
  String name() {
    return ledger.job();
  }

  Optional<BatchModel> modelOf(Provider provider) {
    return models.values().stream().filter(model -> model.provider().equals(provider)).findFirst();
  }
}
