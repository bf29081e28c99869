package dev.assay.internal.storage.recording;

import static java.util.Objects.requireNonNull;

import dev.assay.provider.Capabilities;
import dev.assay.provider.Provider;
import dev.assay.provider.ProviderException;
import dev.assay.provider.Reply;
import dev.assay.provider.Request;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Passes requests on, and keeps the file up to date after each, so that nothing need be closed. */
public final class Recorder implements Provider {
  private final Provider real;
  private final Capabilities capabilities;
  private final TapeFile file;

  public Recorder(Provider real, Path file) throws IOException {
    this.real = real;
    this.capabilities = real.capabilities();
    this.file = new TapeFile(file, capabilities);
  }

  @Override
  public Capabilities capabilities() {
    return capabilities;
  }

  @Override
  public Reply complete(Request request)
      throws IOException, InterruptedException, ProviderException {
    return record(request, real);
  }

  /** Only the whole reply is kept, so one recording serves streams and blocking calls alike. */
  @Override
  public Reply stream(Request request, Consumer<String> pieces)
      throws IOException, InterruptedException, ProviderException {
    return record(request, same -> real.stream(same, pieces));
  }

  private Reply record(Request request, Provider call)
      throws IOException, InterruptedException, ProviderException {
    try {
      Reply reply = requireNonNull(call.complete(request), "complete returned null");
      keep(request, new RecordedOutcome.Replied(reply));
      return reply;
    } catch (ProviderException e) {
      keep(request, new RecordedOutcome.Declined(e));
      throw e;
    } catch (IOException | RuntimeException e) {
      // An interrupt is the caller's doing, and says nothing of the provider.
      if (!Thread.currentThread().isInterrupted()) {
        keep(request, new RecordedOutcome.Threw(e.getClass().getName(), e instanceof IOException));
      }
      throw e;
    }
  }

  private void keep(Request request, RecordedOutcome outcome) {
    try {
      file.add(Question.of(request), outcome);
    } catch (IOException e) {
      // An exception would pass for the provider's, and the paid call would be made again.
      throw new AssertionError("The recording cannot be written: " + e, e);
    }
  }
}
