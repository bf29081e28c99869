package dev.assay.internal.engine.batch;

import java.math.BigDecimal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** See {@code BatchOptions}. */
public record BatchSettings(
    int batchSize,
    int liveRequests,
    int rounds,
    Duration createTimeout,
    @Nullable BigDecimal costBudget) {}
