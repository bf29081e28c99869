package dev.assay.internal.engine;

import dev.assay.Extraction;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hears of one extraction as it goes. By itself it tells nobody. */
public interface Reporter {
  Reporter SILENT = new Reporter() {};

  default void callStarted(Request request) {}

  default void callEnded(@Nullable Reply reply, @Nullable Throwable failure) {}

  /** The trace has gained one or more attempts. */
  default void newAttempts() {}

  /** Does the work, reports its start and its end, and gives the result for the caller. */
  default <T> Extraction<T> around(Supplier<Extraction<T>> work) {
    return work.get();
  }
}
