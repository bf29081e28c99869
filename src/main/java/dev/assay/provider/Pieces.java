package dev.assay.provider;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Passes on those fragments of a stream that are the answer in the request's mode. */
final class Pieces {
  private final boolean wantsCall;
  private final Consumer<String> consumer;
  private @Nullable Integer firstCall;

  Pieces(Mode mode, Consumer<String> consumer) {
    this.wantsCall = mode == Mode.TOOL_CALL;
    this.consumer = consumer;
  }

  void text(String fragment) {
    if (!wantsCall && !fragment.isEmpty()) {
      consumer.accept(fragment);
    }
  }

  /** A fragment of the call with this number. Those of several calls may come mixed. */
  void arguments(int call, String fragment) {
    if (firstCall == null) {
      firstCall = call;
    }
    if (wantsCall && firstCall == call && !fragment.isEmpty()) {
      consumer.accept(fragment);
    }
  }
}
