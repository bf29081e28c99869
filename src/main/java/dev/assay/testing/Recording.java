package dev.assay.testing;

import static java.util.Objects.requireNonNull;

import dev.assay.internal.storage.recording.Player;
import dev.assay.internal.storage.recording.Recorder;
import dev.assay.provider.Provider;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Records a real model once, so that tests can run offline on its true replies and failures. Both
 * providers are thread-safe.
 *
 * <pre>{@code
 * Path file = Path.of("src/test/resources/invoices.recording.json");
 * Provider model =
 *     Boolean.getBoolean("record")
 *         ? Recording.record(Providers.fromEnvironment(), file)
 *         : Recording.replay(file);
 * }</pre>
 */
public final class Recording {
  private Recording() {}

  /**
   * A provider that calls {@code real} and writes down every exchange. The file is replaced at
   * once, and is complete after each call; past 100 kB, it is sorted only when the JVM ends. It
   * holds the inputs and the replies, and no key or header.
   *
   * @throws IOException if the file cannot be written
   */
  public static Provider record(Provider real, Path file) throws IOException {
    return new Recorder(requireNonNull(real, "real"), file);
  }

  /**
   * A provider with the recorded capabilities, which answers the recorded requests in any order. A
   * repeated request gets its outcomes in turn, and then the last again. Any other request throws
   * an {@link AssertionError}, which escapes {@code extract} and shows what differs from the
   * nearest.
   *
   * @throws IOException if the file cannot be read, is damaged, or has a newer format version
   */
  public static Provider replay(Path file) throws IOException {
    return new Player(file);
  }
}
