package dev.assay.internal.wire.errors;

import dev.assay.internal.support.json.Json;
import dev.assay.internal.wire.ApiCall;
import dev.assay.internal.wire.ModelOptions;
import dev.assay.provider.Mode;
import java.util.List;
import java.util.OptionalInt;

/**
 * What is known of the call that an error answers.
 *
 * @param modes every mode that it may have been in
 * @param model how a message names the model
 */
record FailedCall(
    List<Mode> modes,
    String model,
    OptionalInt outputCap,
    boolean hasAttachments,
    ModelOptions options,
    boolean lacksKey) {
  /** A call that someone else's provider made. */
  static final FailedCall UNSEEN =
      new FailedCall(
          List.of(Mode.values()),
          "of that name",
          OptionalInt.empty(),
          false,
          ModelOptions.NONE,
          false);

  static FailedCall of(ApiCall call, boolean sentKey) {
    return new FailedCall(
        List.of(call.request().mode()),
        Json.quote(call.model()),
        OptionalInt.of(call.request().maxOutputTokens()),
        call.hasAttachments(),
        call.options(),
        !sentKey);
  }
}
